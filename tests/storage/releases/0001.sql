BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE ha_change (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	item_id INTEGER, 
	action VARCHAR NOT NULL, 
	detail VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	tz VARCHAR NOT NULL, 
	fields JSON NOT NULL, 
	undoable BOOLEAN NOT NULL, 
	undone BOOLEAN NOT NULL
);
INSERT INTO "ha_change" VALUES(1,'T0SANDBOX','U0ADA',2,'filed','','2036-01-14 15:00:00.647594','America/New_York','{"2": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(2,'T0SANDBOX','U0ADA',3,'filed','','2036-01-14 15:00:01.012620','America/New_York','{"3": {"status": ["withdrawn", "open"]}, "4": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(3,'T0SANDBOX','U0ADA',5,'filed','','2036-01-14 15:00:01.335340','America/New_York','{"5": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(4,'T0SANDBOX','U0ADA',6,'filed','','2036-01-14 15:00:01.404243','America/New_York','{"6": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(5,'T0SANDBOX','U0ADA',6,'revised','Use PostgreSQL','2036-01-14 15:00:01.987103','America/New_York','{"6": {"earlier_choices": [[], ["Use SQLite"]], "text": ["Use SQLite", "Use PostgreSQL"]}}',1,0);
INSERT INTO "ha_change" VALUES(6,'T0SANDBOX','U0ADA',7,'filed','','2036-01-14 15:00:02.168488','America/New_York','{"7": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(7,'T0SANDBOX','U0ADA',8,'filed','','2036-01-14 15:00:02.311683','America/New_York','{"8": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(8,'T0SANDBOX','U0ADA',11,'filed','','2036-01-14 15:00:02.356894','America/New_York','{"11": {"status": ["withdrawn", "open"]}}',1,0);
INSERT INTO "ha_change" VALUES(9,'T0SANDBOX','U0ADA',11,'done','','2036-01-14 15:00:02.406784','America/New_York','{"11": {"status": ["open", "done"]}}',1,0);
CREATE TABLE ha_item (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	text VARCHAR NOT NULL, 
	why VARCHAR NOT NULL, 
	link VARCHAR, 
	goal_id INTEGER, 
	paused BOOLEAN NOT NULL, 
	note VARCHAR NOT NULL, 
	last_action VARCHAR, 
	created_at DATETIME NOT NULL, 
	changed_at DATETIME NOT NULL, 
	due_at DATETIME, 
	due_timing VARCHAR, 
	due_is_fixed BOOLEAN NOT NULL, 
	repeat VARCHAR, 
	snoozed_until DATETIME, 
	snooze_timing VARCHAR, 
	snooze_is_fixed BOOLEAN NOT NULL, 
	tz VARCHAR NOT NULL, 
	horizon VARCHAR, 
	moved_at DATETIME, 
	still_since DATETIME, 
	to_whom VARCHAR NOT NULL, 
	wants_heads_up BOOLEAN NOT NULL, 
	earlier_choices JSON NOT NULL, 
	options JSON NOT NULL, 
	recommended VARCHAR, 
	stakes VARCHAR, 
	effect JSON NOT NULL, 
	answer VARCHAR, 
	never_settle BOOLEAN NOT NULL, 
	timer_ends DATETIME, 
	teammate_id VARCHAR, 
	twin_id INTEGER, 
	nudges INTEGER NOT NULL, 
	ignored INTEGER NOT NULL, 
	shown_at DATETIME, 
	notice VARCHAR, 
	next_at DATETIME, 
	rule VARCHAR, 
	timing VARCHAR, 
	urgent_at DATETIME, 
	CONSTRAINT uq_ha_item_team_id_owner_id_number UNIQUE (team_id, owner_id, number)
);
INSERT INTO "ha_item" VALUES(1,'T0SANDBOX','U0ADA',0,'review','open',0,'Your weekly review','',NULL,NULL,0,'',NULL,'2036-01-14 15:00:00.647594','2036-01-14 15:00:00.647594',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,'2036-01-18 19:00:00.000000','review','bot','2036-01-18 19:00:00.000000');
INSERT INTO "ha_item" VALUES(2,'T0SANDBOX','U0ADA',1,'goal','open',1,'Launch in Köln','growth',NULL,NULL,0,'','filed','2036-01-14 15:00:00.647594','2036-01-14 15:00:00.647594',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York','quarter',NULL,'2036-01-14 15:00:00.647594','',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,'2036-01-30 15:00:00.647594','stale','bot','2036-01-30 15:00:00.647594');
INSERT INTO "ha_item" VALUES(3,'T0SANDBOX','U0ADA',2,'goal','open',1,'Ship the beta','',NULL,2,0,'','filed','2036-01-14 15:00:01.012620','2036-01-14 15:00:01.012620',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York','week',NULL,'2036-01-14 15:00:01.012620','',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,'2036-01-17 15:00:01.012620','stale','bot','2036-01-17 15:00:01.012620');
INSERT INTO "ha_item" VALUES(4,'T0SANDBOX','U0ADA',3,'follow-up','open',1,'Ship the beta','',NULL,3,0,'','filed','2036-01-14 15:00:01.012620','2036-01-14 15:00:01.012620','2036-01-15 14:00:00.000000','time',0,'every=1 unit=week from=2036-01-14 at=09:00:00 timed=yes on=mon,tue,wed,thu,fri',NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,1,0,'2036-01-15 15:00:08.737388',NULL,'2036-01-16 14:00:00.000000','check_in','time','2036-01-15 14:00:00.000000');
INSERT INTO "ha_item" VALUES(5,'T0SANDBOX','U0ADA',4,'promise','open',1,'send Sam the deck','',NULL,3,0,'','filed','2036-01-14 15:00:01.335340','2036-01-14 15:00:01.335340','2036-01-15 14:00:00.000000','day',0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'Sam',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,1,0,'2036-01-15 15:00:08.737388',NULL,'2036-01-16 14:00:00.000000','overdue','bot','2036-01-13 14:00:00.000000');
INSERT INTO "ha_item" VALUES(6,'T0SANDBOX','U0ADA',5,'decision','open',2,'Use PostgreSQL','',NULL,NULL,0,'','revised','2036-01-14 15:00:01.404243','2036-01-14 15:00:01.987103','2036-02-14 14:00:00.000000','day',0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'["Use SQLite"]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,'2036-02-14 14:00:00.000000','revisit','day','2036-02-13 14:00:00.000000');
INSERT INTO "ha_item" VALUES(7,'T0SANDBOX','U0ADA',6,'card','open',1,'Pay the $4,000 invoice?','',NULL,NULL,0,'','filed','2036-01-14 15:00:02.168488','2036-01-14 15:00:02.168488',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'[]','["Yes", "No"]','Yes','money','{}',NULL,0,'2036-01-15 16:00:08.737388',NULL,NULL,1,0,'2036-01-15 15:00:08.737388',NULL,'2036-01-15 16:00:08.737388','ask_again','bot','2036-01-13 16:00:08.737388');
INSERT INTO "ha_item" VALUES(8,'T0SANDBOX','U0ADA',7,'question','open',1,'Which room?','',NULL,NULL,0,'','filed','2036-01-14 15:00:02.311683','2036-01-14 15:00:02.311683',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'[]','["Red", "Green"]',NULL,'unstated','{}',NULL,0,NULL,'U0BEN',10,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ha_item" VALUES(9,'T0SANDBOX','U0BEN',0,'review','open',0,'Your weekly review','',NULL,NULL,0,'',NULL,'2036-01-14 15:00:02.311683','2036-01-14 15:00:02.311683',NULL,NULL,0,NULL,NULL,NULL,0,'Europe/London',NULL,NULL,NULL,'',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,'2036-01-18 14:00:00.000000','review','bot','2036-01-18 14:00:00.000000');
INSERT INTO "ha_item" VALUES(10,'T0SANDBOX','U0BEN',1,'card','open',0,'Which room?','',NULL,NULL,0,'',NULL,'2036-01-14 15:00:02.311683','2036-01-14 15:00:02.311683',NULL,NULL,0,NULL,NULL,NULL,0,'Europe/London',NULL,NULL,NULL,'',0,'[]','["Red", "Green"]',NULL,'unstated','{}',NULL,0,'2036-01-15 16:00:08.737388','U0ADA',8,2,0,'2036-01-15 15:00:08.737388',NULL,'2036-01-16 15:00:08.737388','still_waiting','bot','2036-01-16 15:00:08.737388');
INSERT INTO "ha_item" VALUES(11,'T0SANDBOX','U0ADA',8,'promise','done',2,'water the plants','',NULL,NULL,0,'','done','2036-01-14 15:00:02.356894','2036-01-14 15:00:02.406784',NULL,NULL,0,NULL,NULL,NULL,0,'America/New_York',NULL,NULL,NULL,'',0,'[]','[]',NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE ha_profile (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	last_number INTEGER NOT NULL, 
	work_hours VARCHAR, 
	work_days VARCHAR, 
	quiet_hours VARCHAR, 
	paused_until DATETIME, 
	muted JSON NOT NULL, 
	tz VARCHAR NOT NULL, 
	dnd_start DATETIME, 
	dnd_end DATETIME, 
	settings_mark VARCHAR NOT NULL, 
	next_pulse_at DATETIME, 
	pulse_is_owed BOOLEAN NOT NULL, 
	request VARCHAR, 
	shared_at DATETIME, 
	shared_count INTEGER NOT NULL, 
	held_until DATETIME, 
	CONSTRAINT pk_ha_profile PRIMARY KEY (team_id, owner_id)
);
INSERT INTO "ha_profile" VALUES('T0SANDBOX','U0ADA',8,NULL,NULL,NULL,NULL,'[]','America/New_York',NULL,NULL,'{}','2036-01-15 16:00:08.737388',0,NULL,'2036-01-15 15:00:08.737388',1,NULL);
INSERT INTO "ha_profile" VALUES('T0SANDBOX','U0BEN',1,NULL,NULL,NULL,NULL,'[]','Europe/London',NULL,NULL,'{}','2036-01-16 15:00:08.737388',0,NULL,'2036-01-15 15:00:08.737388',1,NULL);
CREATE TABLE ha_pulse (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	ts VARCHAR NOT NULL, 
	lines JSON NOT NULL, 
	request VARCHAR, 
	more INTEGER NOT NULL
);
INSERT INTO "ha_pulse" VALUES(1,'T0SANDBOX','U0BEN','2036-01-14 15:00:03.232866','1798220532.671963','[{"id": 10, "revision": 0, "rule": "ask"}]',NULL,0);
INSERT INTO "ha_pulse" VALUES(2,'T0SANDBOX','U0ADA','2036-01-15 15:00:08.737388','1798220538.319370','[{"id": 4, "revision": 1, "rule": "check_in"}, {"id": 5, "revision": 1, "rule": "due"}, {"id": 7, "revision": 1, "rule": "ask"}]',NULL,0);
INSERT INTO "ha_pulse" VALUES(3,'T0SANDBOX','U0BEN','2036-01-15 15:00:08.737388','1798220538.320520','[{"id": 10, "revision": 0, "rule": "ask_again"}]',NULL,0);
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	payload JSON NOT NULL, 
	priority INTEGER NOT NULL, 
	channel VARCHAR, 
	thread_ts VARCHAR, 
	edits_ts VARCHAR, 
	marker VARCHAR NOT NULL, 
	lane VARCHAR, 
	available_at DATETIME, 
	lease_token VARCHAR, 
	failures INTEGER NOT NULL, 
	as_plain_text BOOLEAN NOT NULL, 
	first_tried_at DATETIME, 
	doubted_at DATETIME, 
	must_look BOOLEAN NOT NULL, 
	ts VARCHAR, 
	sweep_at DATETIME
);
CREATE TABLE person (
	team_id VARCHAR NOT NULL, 
	user_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	tz VARCHAR NOT NULL, 
	is_outsider BOOLEAN NOT NULL, 
	is_bot BOOLEAN NOT NULL, 
	deactivated BOOLEAN NOT NULL, 
	dm_closed BOOLEAN NOT NULL, 
	dm_channel VARCHAR, 
	dnd_start DATETIME, 
	dnd_end DATETIME, 
	dnd_checked_at DATETIME, 
	profile_checked_at DATETIME, 
	CONSTRAINT pk_person PRIMARY KEY (team_id, user_id)
);
INSERT INTO "person" VALUES('T0SANDBOX','U0ADA','Ada','America/New_York',0,0,0,0,'D0ADA',NULL,NULL,'2036-01-15 15:00:08.633207','2026-12-25 17:42:10.164049');
INSERT INTO "person" VALUES('T0SANDBOX','U0BEN','Ben','Europe/London',0,0,0,0,'D0BEN',NULL,NULL,'2036-01-15 15:00:08.633207','2026-12-25 17:42:11.884378');
CREATE TABLE receipt (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	CONSTRAINT pk_receipt PRIMARY KEY (team_id, owner_id, "key")
);
CREATE INDEX ix_ha_change_item_id ON ha_change (item_id);
CREATE INDEX ix_ha_change_team_id_owner_id_id ON ha_change (team_id, owner_id, id);
CREATE INDEX ix_ha_item_goal_id ON ha_item (goal_id);
CREATE INDEX ix_ha_item_team_id_owner_id_status_kind_due_at ON ha_item (team_id, owner_id, status, kind, due_at);
CREATE INDEX ix_ha_item_team_id_owner_id_timing_next_at ON ha_item (team_id, owner_id, timing, next_at);
CREATE INDEX ix_ha_profile_next_pulse_at ON ha_profile (next_pulse_at);
CREATE INDEX ix_ha_pulse_team_id_owner_id_ts ON ha_pulse (team_id, owner_id, ts);
CREATE INDEX ix_outbox_lane ON outbox (lane);
CREATE INDEX ix_outbox_priority_id ON outbox (priority, id);
CREATE INDEX ix_outbox_sweep_at ON outbox (sweep_at);
CREATE INDEX ix_person_profile_checked_at ON person (profile_checked_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ha_change',9);
INSERT INTO "sqlite_sequence" VALUES('ha_item',11);
INSERT INTO "sqlite_sequence" VALUES('ha_pulse',3);
INSERT INTO "sqlite_sequence" VALUES('outbox',0);
COMMIT;
