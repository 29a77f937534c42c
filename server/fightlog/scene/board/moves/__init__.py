"""Moving and placing creatures on a grid."""
