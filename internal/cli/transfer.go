package cli

func transferCommands() []*command { return nil }
