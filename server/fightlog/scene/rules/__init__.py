"""What the rules of every game do: act, ask, move and weigh odds."""
