package palladium_test

import (
	"os"
	"regexp"
	"testing"
)

func TestExampleEvening(t *testing.T) {
	text, err := os.ReadFile("../../../examples/palladium.toll")
	if err != nil {
		t.Fatal(err)
	}
	// These lines only show things, and belong to the program.
	play(t, regexp.MustCompile(`(?m)^(status|why|log)\b.*$`).ReplaceAllString(string(text), ""))
}
