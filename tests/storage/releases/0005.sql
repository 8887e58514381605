BEGIN TRANSACTION;
CREATE TABLE adaptive_decision (
	id INTEGER NOT NULL, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	outcome VARCHAR NOT NULL, 
	excerpt VARCHAR NOT NULL, 
	effort VARCHAR, 
	judge VARCHAR, 
	confidence FLOAT, 
	score FLOAT, 
	failure VARCHAR NOT NULL, 
	decided_at DATETIME NOT NULL, 
	CONSTRAINT pk_adaptive_decision PRIMARY KEY (id)
);
INSERT INTO "adaptive_decision" VALUES(1,'T0SANDBOX','U0ADA','failed','What is a beta?',NULL,NULL,NULL,NULL,'embedded is not ready. The embedded model is off. Set embedded.enabled = true to use it.','2036-01-14 15:00:07.077818');
CREATE TABLE adaptive_preference (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	mode VARCHAR, 
	effort VARCHAR, 
	judge VARCHAR, 
	confidence FLOAT, 
	CONSTRAINT pk_adaptive_preference PRIMARY KEY (team_id, owner_id)
);
INSERT INTO "adaptive_preference" VALUES('T0SANDBOX','U0ADA','once',NULL,NULL,NULL);
CREATE TABLE adaptive_session (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation VARCHAR NOT NULL, 
	effort VARCHAR, 
	judge VARCHAR, 
	confidence FLOAT, 
	inherited BOOLEAN NOT NULL, 
	asked BOOLEAN NOT NULL, 
	turns INTEGER NOT NULL, 
	picked_at_turn INTEGER NOT NULL, 
	tool_errors INTEGER NOT NULL, 
	last_turn_at DATETIME NOT NULL, 
	CONSTRAINT pk_adaptive_session PRIMARY KEY (team_id, owner_id, conversation)
);
INSERT INTO "adaptive_session" VALUES('T0SANDBOX','U0ADA','D0ADA',NULL,NULL,NULL,1,0,1,0,0,'2036-01-14 15:00:07.042294');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0005');
CREATE TABLE allowance (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	day VARCHAR NOT NULL, 
	calls INTEGER NOT NULL, 
	CONSTRAINT pk_allowance PRIMARY KEY (team_id, owner_id)
);
INSERT INTO "allowance" VALUES('T0SANDBOX','U0ADA','2036-01-14',4);
CREATE TABLE chat_proposal (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	tool VARCHAR NOT NULL, 
	arguments JSON NOT NULL, 
	item_id INTEGER
);
CREATE TABLE chat_turn (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	thread_ts VARCHAR, 
	conversation VARCHAR NOT NULL, 
	is_dm BOOLEAN NOT NULL, 
	text VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	skill VARCHAR, 
	redoes_id INTEGER, 
	effort VARCHAR, 
	available_at DATETIME, 
	lease_token VARCHAR, 
	attempts INTEGER NOT NULL, 
	steps JSON NOT NULL, 
	in_context BOOLEAN NOT NULL, 
	marker VARCHAR NOT NULL, 
	draft_opening VARCHAR, 
	draft_ts VARCHAR, 
	CONSTRAINT uq_chat_turn_channel_key UNIQUE (channel, "key")
);
INSERT INTO "chat_turn" VALUES(1,'T0SANDBOX','U0ADA','D0ADA','1798220532.417759',NULL,'D0ADA',1,'What is a beta?','2036-01-14 15:00:02.839506',NULL,NULL,NULL,NULL,NULL,1,'[{"parts": [{"content": "[Mon 14 Jan 2036] What is a beta?", "timestamp": "2026-12-25T17:42:16.432509Z", "part_kind": "user-prompt"}], "timestamp": null, "instructions": null, "kind": "request", "run_id": null, "conversation_id": null, "metadata": null, "state": "complete"}, {"parts": [{"content": "Hello from the model.", "id": null, "provider_name": null, "provider_details": null, "citations": null, "part_kind": "text"}], "usage": {"input_tokens": 100, "cache_write_tokens": 0, "cache_write_1h_tokens": 0, "cache_read_tokens": 0, "output_tokens": 20, "output_reasoning_tokens": 0, "input_audio_tokens": 0, "cache_audio_read_tokens": 0, "output_audio_tokens": 0, "audio_seconds": 0.0, "details": {}, "cost": null}, "model_name": "model-a", "model_id": null, "timestamp": "2026-12-25T17:42:17.040064Z", "request_timestamp": "2026-12-25T17:42:16.805464Z", "duration": "PT0.245941S", "kind": "response", "provider_name": "alpha", "provider_url": "http://127.0.0.1:41739/v1/", "pricing_provider": null, "canonical_system": null, "provider_details": {"timestamp": "2026-12-25T17:42:17Z", "finish_reason": "stop"}, "provider_response_id": "chatcmpl-4f34ad3784a34f99af6a3bc292c9a83e", "finish_reason": "stop", "run_id": null, "conversation_id": null, "metadata": null, "workspace_ref": null, "history_digest": null, "failed_attempts": null, "state": "complete"}]',1,'f44a93da55444466aa7791d6eda0af39',NULL,NULL);
CREATE TABLE effort_hand_pick (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	effort VARCHAR NOT NULL, 
	judge VARCHAR, 
	confidence FLOAT, 
	CONSTRAINT pk_effort_hand_pick PRIMARY KEY (team_id, owner_id)
);
INSERT INTO "effort_hand_pick" VALUES('T0SANDBOX','U0ADA','high',NULL,NULL);
CREATE TABLE effort_verdict (
	id INTEGER NOT NULL, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	conversation VARCHAR NOT NULL, 
	turn VARCHAR NOT NULL, 
	excerpt VARCHAR NOT NULL, 
	effort VARCHAR, 
	picker VARCHAR NOT NULL, 
	judge VARCHAR, 
	confidence FLOAT, 
	passed_over VARCHAR NOT NULL, 
	milliseconds INTEGER NOT NULL, 
	decided_at DATETIME NOT NULL, 
	CONSTRAINT pk_effort_verdict PRIMARY KEY (id), 
	CONSTRAINT uq_effort_verdict_team_id_owner_id_conversation_turn UNIQUE (team_id, owner_id, conversation, turn)
);
INSERT INTO "effort_verdict" VALUES(1,'T0SANDBOX','U0ADA','D0ADA','1798220532.417759','What is a beta?','high','hand',NULL,NULL,'',0,'2036-01-14 15:00:07.077607');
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
CREATE TABLE ha_home (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	place VARCHAR NOT NULL, 
	used_at DATETIME NOT NULL, 
	drawn_at DATETIME NOT NULL, 
	change_id INTEGER NOT NULL, 
	pulse_id INTEGER NOT NULL, 
	CONSTRAINT pk_ha_home PRIMARY KEY (team_id, owner_id)
);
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
CREATE TABLE ha_ticket (
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_ha_ticket PRIMARY KEY (team_id, owner_id, "key")
);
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
CREATE TABLE routed_task (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	task VARCHAR NOT NULL, 
	routed_at DATETIME NOT NULL
);
CREATE TABLE storm_call (
	id INTEGER NOT NULL, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	panel_id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	step VARCHAR NOT NULL, 
	seat VARCHAR, 
	model VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	reading JSON NOT NULL, 
	cut_off BOOLEAN NOT NULL, 
	error VARCHAR, 
	hint VARCHAR, 
	requests INTEGER NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost FLOAT, 
	announced BOOLEAN NOT NULL, 
	CONSTRAINT pk_storm_call PRIMARY KEY (id), 
	CONSTRAINT fk_storm_call_panel_id FOREIGN KEY(panel_id) REFERENCES storm_panel (id) ON DELETE CASCADE, 
	CONSTRAINT uq_storm_call_panel_id_key UNIQUE (panel_id, "key")
);
INSERT INTO "storm_call" VALUES(1,'T0SANDBOX','U0ADA',1,'report/0/0','report','operations','alpha/model-a','done','The view of operations.','{}',0,NULL,NULL,1,100,20,NULL,1);
INSERT INTO "storm_call" VALUES(2,'T0SANDBOX','U0ADA',1,'report/1/0','report','support','alpha/model-a','done','The view of support.','{}',0,NULL,NULL,1,100,20,NULL,1);
INSERT INTO "storm_call" VALUES(3,'T0SANDBOX','U0ADA',1,'verdict','verdict',NULL,'alpha/model-a','done','{"recommendation": "Ship on Monday, when the on-call team is whole.", "consensus": ["The rollback works."], "contradictions": [{"claim": "Friday is safe", "seats_for": ["operations"], "seats_against": ["support"], "weight": "high"}], "unresolved": ["Who is awake at 18:00?"]}','{"recommendation": "Ship on Monday, when the on-call team is whole.", "consensus": [{"claim": "The rollback works.", "evidence": null}], "contradictions": [{"claim": "Friday is safe", "evidence": null, "seats_for": ["operations"], "seats_against": ["support"], "weight": "high"}], "unresolved": ["Who is awake at 18:00?"], "condensed": 0, "shortened": 0}',0,NULL,NULL,1,100,20,NULL,0);
CREATE TABLE storm_decision (
	panel_id INTEGER NOT NULL, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_storm_decision PRIMARY KEY (panel_id, team_id, owner_id), 
	CONSTRAINT fk_storm_decision_panel_id FOREIGN KEY(panel_id) REFERENCES storm_panel (id) ON DELETE CASCADE
);
CREATE TABLE storm_panel (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	question VARCHAR NOT NULL, 
	seats JSON NOT NULL, 
	lineup JSON NOT NULL, 
	judge VARCHAR NOT NULL, 
	deep BOOLEAN NOT NULL, 
	shuffle_seed VARCHAR NOT NULL, 
	links JSON NOT NULL, 
	attachments JSON NOT NULL, 
	unread JSON NOT NULL, 
	readings INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	revision INTEGER NOT NULL, 
	approved BOOLEAN NOT NULL, 
	prepaid_calls INTEGER NOT NULL, 
	judge_room INTEGER, 
	error VARCHAR, 
	hint VARCHAR, 
	seconds FLOAT NOT NULL, 
	lease_token VARCHAR, 
	lease_until DATETIME, 
	in_terminal BOOLEAN NOT NULL, 
	channel VARCHAR, 
	ts VARCHAR, 
	moved_to_dm BOOLEAN NOT NULL, 
	files_shared_at DATETIME
);
INSERT INTO "storm_panel" VALUES(1,'T0SANDBOX','U0ADA','2036-01-14 15:00:07.593708','Should we ship on Friday?','[{"name": "operations", "brief": "the deploy window", "questions": []}, {"name": "support", "brief": "the queue", "questions": []}]','["alpha/model-a"]','alpha/model-a',0,'1359427aefe14b5d85a7239b565a076a','[]','[]','[]',1,'done',1,0,0,NULL,NULL,NULL,8.1066607599996132194e-01,NULL,NULL,0,'C0GENERAL','1798220537.343125',0,NULL);
CREATE TABLE storm_source (
	panel_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	team_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	origin VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	CONSTRAINT pk_storm_source PRIMARY KEY (panel_id, position), 
	CONSTRAINT fk_storm_source_panel_id FOREIGN KEY(panel_id) REFERENCES storm_panel (id) ON DELETE CASCADE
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
CREATE INDEX ix_storm_panel_channel_ts ON storm_panel (channel, ts);
CREATE INDEX ix_storm_panel_state ON storm_panel (state);
CREATE INDEX ix_storm_panel_team_id_owner_id ON storm_panel (team_id, owner_id);
CREATE INDEX ix_adaptive_decision_team_id_owner_id_id ON adaptive_decision (team_id, owner_id, id);
CREATE INDEX ix_adaptive_session_last_turn_at ON adaptive_session (last_turn_at);
CREATE INDEX ix_effort_verdict_decided_at ON effort_verdict (decided_at);
CREATE INDEX ix_effort_verdict_team_id_owner_id_id ON effort_verdict (team_id, owner_id, id);
CREATE INDEX ix_routed_task_team_id_owner_id ON routed_task (team_id, owner_id);
CREATE INDEX ix_chat_proposal_team_id_owner_id ON chat_proposal (team_id, owner_id);
CREATE INDEX ix_chat_turn_available_at ON chat_turn (available_at);
CREATE INDEX ix_chat_turn_conversation_in_context ON chat_turn (conversation, in_context);
CREATE INDEX ix_chat_turn_created_at ON chat_turn (created_at);
CREATE INDEX ix_chat_turn_team_id_owner_id ON chat_turn (team_id, owner_id);
CREATE INDEX ix_ha_home_used_at ON ha_home (used_at);
CREATE INDEX ix_ha_ticket_expires_at ON ha_ticket (expires_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('ha_item',11);
INSERT INTO "sqlite_sequence" VALUES('ha_change',9);
INSERT INTO "sqlite_sequence" VALUES('outbox',11);
INSERT INTO "sqlite_sequence" VALUES('chat_turn',1);
INSERT INTO "sqlite_sequence" VALUES('ha_pulse',3);
INSERT INTO "sqlite_sequence" VALUES('storm_panel',1);
COMMIT;
