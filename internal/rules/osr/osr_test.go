package osr_test

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine/enginetest"
	"github.com/spelltoll/spelltoll/internal/rules/osr"
)

func TestScripts(t *testing.T) { enginetest.PlayFiles(t, osr.Rules, "testdata/*.toll") }
