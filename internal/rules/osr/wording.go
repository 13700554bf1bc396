package osr

import (
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// words writes a command for the caster and, unless s is nil, a spell.
func (c *caster) words(command string, s *spell, flags ...string) []string {
	names := []string{c.String()}
	if s != nil {
		names = append(names, s.String())
	}
	return engine.Compose(command, names, flags...)
}

// overrule refuses, with a hint at what would work, unless the Game Master
// forces the matter. The entry then has no use for the hint.
func (c *caster) overrule(t *engine.Turn, refusal *engine.Error, hint string, args ...any) error {
	if !t.Forced() {
		refusal = refusal.Hint(hint, args...)
	}
	return t.Overrule(c, refusal)
}

// preparedHint is a sentence on what the caster can cast.
func (c *caster) preparedHint(t *engine.Turn) string {
	if names := preparedNames(t, c); names != nil {
		return "Prepared: " + strings.Join(names, ", ") + "."
	}
	return "Nothing is prepared yet: " + engine.Join(c.words("prepare", nil)) + " SPELL..."
}
