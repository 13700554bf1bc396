package osr_test

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
	"github.com/spelltoll/spelltoll/internal/rules/osr"
)

const (
	refused = engine.Refused
	invalid = engine.BadInput
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, osr.Rules, "testdata/*.toll") }

func game(t *testing.T, settings ...string) *enginetest.Game {
	t.Helper()
	return enginetest.New(t, osr.Rules, settings...)
}

// spent starts a game in which Mira, of level 5 with 14 hp, has cast all that she prepared.
func spent(t *testing.T, settings ...string) *enginetest.Game {
	t.Helper()
	return game(t, settings...).Play(`
		add Mira --level 5 --hp 14
		prepare Mira Sleep Web Fireball
		cast Mira Sleep
		cast Mira Web
		cast Mira Fireball`)
}
