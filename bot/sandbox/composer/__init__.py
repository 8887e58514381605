"""What a Slack client makes of the things that a person types, pastes or forwards."""
