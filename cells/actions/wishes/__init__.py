"""Acts on a person's own words, with no chat model.

`planning` turns what a message wishes into a `plans.Plan`, and changes nothing. `acting` carries a plan out
in one transaction and gives a `replies.Reply`. Each change is one of the `steps`, which a button can hold.
To add a wish, give it a case in `planning.plan_for`, and a step if it changes something new.
"""
