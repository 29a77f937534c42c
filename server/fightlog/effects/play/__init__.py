"""Carrying definitions out: the stack, triggers, steps, rolls and damage."""
