package engine

import (
	"fmt"
	"slices"
)

// Tone is how a line or a number should strike the reader.
type Tone string

// The tones. A front end must not tell them by colour alone.
const (
	Plain   Tone = ""
	Good    Tone = "good"
	Warning Tone = "warning"
	Bad     Tone = "bad"
	Aside   Tone = "aside"
)

// Audience is who may see something. It is fixed when the entry is written,
// so revealing a caster shows nothing of its past.
type Audience struct {
	// About lists the casters concerned. With none, it is for the whole table.
	About []CasterID `json:"about,omitempty"`
	// Secret keeps it for the Game Master.
	Secret bool `json:"secret,omitempty"`
}

func (a *Audience) include(c Sheet) {
	if id := c.Identity().ID; !slices.Contains(a.About, id) {
		a.About = append(a.About, id)
	}
	a.Secret = a.Secret || c.Identity().Secret()
}

// Line is one sentence or two of an explanation.
type Line struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone,omitempty"`
	Audience
}

// Explaining reports whether anyone is listening. When odds are worked out
// nobody is, and a rule may skip work that only makes words.
func (t *Turn) Explaining() bool { return t.result != nil }

// Say adds a line about a caster or, if c is nil, about the campaign. Pass other
// casters as arguments, not their names: a line that names a hidden one is secret.
func (t *Turn) Say(c Sheet, format string, args ...any) { t.say(c, Plain, false, format, args...) }

// Good adds a line of good news, as [Turn.Say] does.
func (t *Turn) Good(c Sheet, format string, args ...any) { t.say(c, Good, false, format, args...) }

// Bad adds a line of bad news, as [Turn.Say] does.
func (t *Turn) Bad(c Sheet, format string, args ...any) { t.say(c, Bad, false, format, args...) }

// Warn adds a caution or a reminder, as [Turn.Say] does.
func (t *Turn) Warn(c Sheet, format string, args ...any) { t.say(c, Warning, false, format, args...) }

// Whisper adds a line that only the Game Master sees.
func (t *Turn) Whisper(c Sheet, format string, args ...any) { t.say(c, Plain, true, format, args...) }

// Ruling says that one of our rulings decided the result. Name its option, if it has one.
func (t *Turn) Ruling(c Sheet, format string, args ...any) {
	if t.Explaining() {
		t.say(c, Aside, false, "Ruling: "+format, args...)
	}
}

// Hush keeps the command's own words from players, though they see its lines.
func (t *Turn) Hush() { t.hushed = true }

// Look marks a run that only answered a question. It makes no entry.
func (t *Turn) Look() {
	if t.Explaining() {
		t.result.Looked = true
	}
}

func (t *Turn) say(c Sheet, tone Tone, secret bool, format string, args ...any) {
	if !t.Explaining() {
		return
	}
	line := Line{Text: fmt.Sprintf(format, args...), Tone: tone, Audience: Audience{Secret: secret}}
	if c != nil {
		line.include(c)
	}
	for _, arg := range args {
		if other, ok := arg.(Sheet); ok && other.Identity().Hidden {
			line.Secret = true
		}
	}
	t.result.Lines = append(t.result.Lines, line)
}
