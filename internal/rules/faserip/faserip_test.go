package faserip

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, Rules, "testdata/*.toll") }
