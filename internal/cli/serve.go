package cli

func serveCommands() []*command { return nil }
