"""Our rules and bots behind the Universal Game Interface. docs/engines.md has the protocol."""
