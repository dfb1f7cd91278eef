"""From pointers and keys to changes of the state."""
