// Package script reads the command language: lines into words, and files into
// blocks of statements. It knows no command but its own: expect, refused,
// repeat, if, else and end.
package script

import (
	"unicode"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// Split cuts a line into words. Straight or curly double quotes group words,
// and inside them a quotation mark written twice is itself. An apostrophe is a
// letter, and a word that starts with # starts a comment.
func Split(line string) ([]string, error) {
	var (
		words          []string
		word           []rune
		inWord, quoted bool
	)
	runes := []rune(line)
	for i := 0; i < len(runes); i++ {
		switch r := runes[i]; {
		case quoted && engine.IsQuote(r) && i+1 < len(runes) && runes[i+1] == r:
			word = append(word, r)
			i++
		case engine.IsQuote(r):
			inWord, quoted = true, !quoted
		case quoted:
			word = append(word, r)
		case r == '#' && !inWord:
			return words, nil
		case !unicode.IsSpace(r):
			word, inWord = append(word, r), true
		case inWord:
			words, word, inWord = append(words, string(word)), nil, false
		}
	}
	if quoted {
		return nil, engine.Invalid("A double quote is opened and never closed. Close it on the same line.")
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}
