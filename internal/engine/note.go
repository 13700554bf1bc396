package engine

var (
	noteText   = Text(Param{Name: "text", Place: Word, Help: "what to write down"})
	secretNote = Switch(Param{Name: "secret", Help: "keep it from the players"})

	noteCommand = &Command{
		Syntax: Syntax{
			Name: "note", Summary: "write a line in the journal",
			Examples: []string{`note "The party reaches the tower"`}, Params: Params(noteText, secretNote),
		},
		Run: func(t *Turn) error {
			t.say(nil, Plain, secretNote.Get(t), "Note: %s", noteText.Get(t))
			return nil
		},
	}
)
