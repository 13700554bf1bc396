package engine

import (
	"strconv"
	"strings"
	"unicode"
)

// Signed prints a modifier with its sign: +2, 0, −4.
type Signed int

func (n Signed) String() string {
	if n > 0 {
		return "+" + strconv.Itoa(int(n))
	}
	return Number(n).String()
}

// Number prints a number with a true minus sign: 2, −4.
type Number int

func (n Number) String() string {
	return strings.Replace(strconv.Itoa(int(n)), "-", "−", 1)
}

// Count prints a number and its noun: 1 turn, 3 turns, 2 copies.
type Count struct {
	N    int
	Noun string
}

func (c Count) String() string {
	noun := c.Noun
	switch {
	case c.N == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ay"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "sh"), strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(c.N) + " " + noun
}

// List joins words as a sentence does: "a, b and c" for the conjunction "and".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// IsQuote reports whether r groups words in a line.
func IsQuote(r rune) bool { return r == '"' || r == '“' || r == '”' || r == '„' }

// Quote writes a word so that a script reads it back as one word. Inside
// quotes, a quotation mark is written twice.
func Quote(word string) string {
	needsQuotes := func(r rune) bool { return unicode.IsSpace(r) || IsQuote(r) }
	if word != "" && word[0] != '#' && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	quoted := []rune{'"'}
	for _, r := range word {
		if IsQuote(r) {
			quoted = append(quoted, r)
		}
		quoted = append(quoted, r)
	}
	return string(quoted) + `"`
}

// Join writes words as one line of a script.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}
