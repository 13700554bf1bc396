package cli

func homebrewCommands() []*command { return nil }
