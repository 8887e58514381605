display_information:
  name: Cellbot
  description: Keeps your promises and decisions, and puts hard questions to a panel of models.
  background_color: "#1d3b36"
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Cellbot
    always_online: true
  shortcuts:
    - name: Track this
      type: message
      callback_id: track_this
      description: File this message as a promise, goal or decision
    - name: Action items
      type: message
      callback_id: action_items
      description: Preview the actions and decisions in a thread
    - name: Storm this
      type: message
      callback_id: storm_this
      description: Put this thread to a panel of models
  slash_commands:
    - command: /hyperactive
      description: Your goals, promises and decisions
      usage_hint: promise send Sam the deck by Friday
      should_escape: true
    - command: /storm
      description: Put a question to a panel of models
      usage_hint: Should we ship on Friday?
      should_escape: true
    - command: /think
      description: Pick the reasoning effort by hand
      usage_hint: low | medium | high | auto
      should_escape: true
    - command: /effortless
      description: The effort picked for your last messages
      usage_hint: "[status | test]"
      should_escape: true
    - command: /adaptive
      description: The effort picked for your conversations
      usage_hint: status | mode M | history | probe TASK | choose TASK
      should_escape: true
    - command: /switchyard
      description: Which skill fits a task
      usage_hint: cut the 1.4 release
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:join
      - channels:read
      - chat:write
      - chat:write.public
      - commands
      - dnd:read
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:write
      - mpim:history
      - mpim:read
      - reactions:read
      - reactions:write
      - usergroups:read
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - dnd_updated_user
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - reaction_added
      - user_change
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
