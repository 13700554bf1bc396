package cli

func oddsCommands() []*command { return nil }
