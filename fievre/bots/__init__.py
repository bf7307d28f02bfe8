"""The built-in bots. Like the rules, they are functions over numbers, plain or compiled."""
