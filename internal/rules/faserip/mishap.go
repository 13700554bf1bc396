package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const mishapRecord = "mishap"

// suggestMishap leaves a suggestion for the Judge. The spell is nil for an entreaty on Popularity.
func (m *mage) suggestMishap(t *engine.Turn, disrupted *spell) {
	record := engine.Record{Kind: mishapRecord, Title: "from a disrupted entreaty", Pending: true}
	var name engine.Name
	if disrupted != nil {
		name = disrupted.Name
		record.Title, record.Facts = "from a disrupted "+name.String(), map[string]string{"spell": name.String()}
	}
	record.Text = m.drawMishap(t, name, "")
	record.Number = t.Keep(m, record)
	m.proposeMishap(t, record)
}

func (m *mage) proposeMishap(t *engine.Turn, record engine.Record) {
	t.Whisper(m, "Suggested mishap %d: %s", record.Number, record.Text)
	t.Whisper(m, "Settle it with: mishap %s --accept (or --text, --reroll, --remove)", engine.Quote(m.String()))
}

var (
	mishapNumber = engine.Int(engine.Param{
		Name: "number", Place: engine.OptionalWord, Min: 1, Help: "which mishap; the newest that is waiting, if not given",
	})
	acceptFlag = engine.Switch(engine.Param{Name: "accept", Help: "let the suggestion stand"})
	mishapText = engine.Text(engine.Param{Name: "text", Help: "say what happens, in your own words"})
	rerollFlag = engine.Switch(engine.Param{Name: "reroll", Help: "draw another suggestion"})
	removeFlag = engine.Switch(engine.Param{Name: "remove", Help: "nothing comes of it, or it has run its course"})
	secretFlag = engine.Switch(engine.Param{Name: "secret", Help: "keep what happens from the players"})
)

var mishapCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "mishap", Summary: "list a caster's mishaps, or settle one",
		Help: "A white disruption FEAT suggests a mishap, which players do not see until you accept or rewrite it. " +
			"It is only words, and changes no number.",
		Examples: []string{"mishap Mira", "mishap Mira --accept", `mishap Mira 1 --text "Her hair turns to smoke" --secret`},
		Params:   engine.Params(caster, mishapNumber, acceptFlag, mishapText, rerollFlag, removeFlag, secretFlag),
	},
	ReadsRecords: true,
	Run:          mishap,
}

func mishap(t *engine.Turn) error {
	m := caster.Get(t)
	verdicts := 0
	for _, given := range []bool{acceptFlag.Get(t), mishapText.Given(t), rerollFlag.Get(t), removeFlag.Get(t)} {
		if given {
			verdicts++
		}
	}
	if verdicts > 1 {
		return engine.Invalid("Give only one of --accept, --text, --reroll and --remove.")
	}
	records := slices.DeleteFunc(t.Records(m), func(r engine.Record) bool {
		return r.Kind != mishapRecord || r.Removed || mishapNumber.Given(t) && r.Number != mishapNumber.Get(t)
	})
	switch {
	case len(records) == 0 && mishapNumber.Given(t):
		return engine.Refuse("%s has no mishap %d. Leave out the number and the flags to list them.", m, mishapNumber.Get(t))
	case verdicts == 0 && !secretFlag.Given(t):
		m.listMishaps(t, records)
		return nil
	case len(records) == 0:
		return engine.Refuse("%s has no mishap to settle. One comes of a white disruption FEAT.", m)
	}
	chosen := records[len(records)-1]
	for _, record := range records {
		if record.Pending {
			chosen = record
		}
	}
	m.settleMishap(t, chosen)
	return nil
}

func (m *mage) listMishaps(t *engine.Turn, records []engine.Record) {
	t.Look()
	if len(records) == 0 {
		t.Whisper(m, "%s has no mishaps.", m)
	}
	for _, record := range records {
		state := ""
		switch {
		case record.Pending:
			state = " (waiting for you)"
		case record.Secret:
			state = " (secret)"
		}
		t.Whisper(m, "Mishap %d, %s%s: %s", record.Number, record.Title, state, record.Text)
	}
}

func (m *mage) settleMishap(t *engine.Turn, record engine.Record) {
	record.Secret = secretFlag.Or(t, record.Secret)
	switch {
	case removeFlag.Get(t):
		record.Removed = true
	case rerollFlag.Get(t):
		record.Text, record.Pending = m.drawMishap(t, engine.NewName(record.Facts["spell"]), record.Text), true
	case acceptFlag.Get(t), mishapText.Given(t):
		record.Text, record.Pending = mishapText.Or(t, record.Text), false
	}
	t.Keep(m, record)
	switch {
	case record.Removed:
		t.Say(m, "%s's mishap %d is over.", m, record.Number)
	case record.Pending:
		m.proposeMishap(t, record)
	case record.Secret:
		t.Whisper(m, "%s's mishap, kept secret: %s", m, record.Text)
	default:
		t.Bad(m, "%s's mishap: %s", m, record.Text)
	}
}
