package palladium_test

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
	"github.com/spelltoll/spelltoll/internal/rules/palladium"
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, palladium.Rules, "testdata/*.toll") }
