package amber

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, Rules, "testdata/*.toll") }

func play(t *testing.T, script string) *enginetest.Game {
	t.Helper()
	return enginetest.New(t, Rules).Play(script)
}
