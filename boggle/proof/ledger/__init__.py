"""What has been done: the record of each finished class."""
