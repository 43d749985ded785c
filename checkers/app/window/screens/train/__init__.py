"""The Train screen: the four modules at work, at any speed."""
