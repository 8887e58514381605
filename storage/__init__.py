"""Tables, migrations, the engine and the outbox."""

import storage.old_names  # noqa: F401
