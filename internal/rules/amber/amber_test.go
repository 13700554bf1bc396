package amber

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, Rules, "testdata/*.toll") }

func play(t testing.TB, script string) *enginetest.Game {
	t.Helper()
	return enginetest.New(t, Rules).Play(script)
}

// BenchmarkRest shows that the length of a rest does not change its cost.
func BenchmarkRest(b *testing.B) {
	g := play(b, "add Mira\ncast Mira difficult --from self")
	for _, length := range []string{"1h", "100y"} {
		call, err := Rules.Parse([]string{"rest", length})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(length, func(b *testing.B) {
			for b.Loop() {
				if _, err := engine.Play(g.World, call, engine.Table{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
