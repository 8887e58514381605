"""What `/metrics` reports."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter("cellbot_requests", "Requests from Slack", ["kind"], registry=registry)
        self.errors = Counter("cellbot_errors", "Requests and jobs that failed", registry=registry)
        self.letters = Counter(
            "cellbot_letters", "Attempts to send, by outcome", ["outcome"], registry=registry
        )
        self.copies_deleted = Counter("cellbot_copies_deleted", "Doubled messages deleted", registry=registry)
        self.minutes_dropped = Counter(
            "cellbot_minutes_events_dropped", "Minutes in which Slack dropped events", registry=registry
        )
        self.outbox = Gauge("cellbot_outbox_letters", "Messages owed and not yet sent", registry=registry)
        self.connected = Gauge("cellbot_slack_connected", "1 while requests can reach us", registry=registry)
        self.last_request_at = 0.0

    def count_request(self, kind: str) -> None:
        self.requests.labels(kind).inc()
        self.last_request_at = time.monotonic()
