"""Finding a way across a grid."""
