package faserip

import "github.com/spelltoll/spelltoll/internal/engine"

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
	t.Whisper(m, "To settle it: mishap %s %d --accept, --reroll or --text", engine.Quote(m.String()), record.Number)
}

var mishapCommand = engine.Docket[*mage]{
	Kinds:   []string{mishapRecord},
	Origin:  "One comes of a white disruption FEAT.",
	Reroll:  (*mage).rerollMishap,
	Removed: (*mage).endMishap,
	Show:    (*mage).sayMishap,
}.Command(engine.Syntax{
	Name: "mishap", Summary: "list a caster's mishaps, or settle one",
	Help: "A white disruption FEAT suggests a mishap, which players do not see until you accept or rewrite it. " +
		"It is only words, and changes no number. Remove it once it has run its course.",
	Examples: []string{"mishap Mira", "mishap Mira --accept", `mishap Mira 1 --text "Her hair turns to smoke" --secret`},
})

func (m *mage) rerollMishap(t *engine.Turn, record *engine.Record) {
	record.Text = m.drawMishap(t, engine.NewName(record.Facts["spell"]), record.Text)
	m.proposeMishap(t, *record)
}

func (m *mage) endMishap(t *engine.Turn, record *engine.Record) {
	t.Say(m, "%s's mishap %d is over.", m, record.Number)
}

func (m *mage) sayMishap(t *engine.Turn, record *engine.Record) {
	say, standing := t.Bad, ""
	switch {
	case record.Pending:
		say, standing = t.Whisper, " (waiting for you)"
	case record.Secret:
		say, standing = t.Whisper, " (secret)"
	}
	say(m, "%s's mishap %d, %s%s: %s", m, record.Number, record.Title, standing, record.Text)
}
