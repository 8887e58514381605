"""Tables, migrations, the engine and the outbox."""
