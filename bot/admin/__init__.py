"""The admin's work inside the running bot: erasing leavers, and keeping the audit log."""
