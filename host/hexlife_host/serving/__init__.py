"""The phone page, the API and Home Assistant, for a wall that has no radio of its own."""
