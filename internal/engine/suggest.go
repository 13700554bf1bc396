package engine

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Unknown returns the input error for a word that is none of the known ones.
func Unknown(noun, word string, known []string) *Error {
	return Invalid("There is no %s %q.%s", noun, clip(word), Suggestion(word, known))
}

// Suggestion returns a sentence, with a leading space, that names the nearest
// known word, or else lists them. It is empty if there is nothing to offer.
func Suggestion(word string, known []string) string {
	const longestList = 20
	if near, ok := Nearest(word, known); ok {
		return " Did you mean " + Quote(near) + "?"
	}
	if len(known) == 0 || len(known) > longestList {
		return ""
	}
	return " Choose from: " + strings.Join(known, ", ") + "."
}

// Nearest returns the known word that word is a likely slip for.
func Nearest(word string, known []string) (nearest string, ok bool) {
	typed := unaccented(fold(clip(word)))
	length := utf8.RuneCountInString(typed)
	best := min(max(2, length/3), max(1, length/2)) + 1
	for _, candidate := range known {
		key := unaccented(fold(candidate))
		if length >= 3 && strings.HasPrefix(key, typed+" ") { // the rest was left off, or left unquoted
			return candidate, true
		}
		distance := levenshtein.ComputeDistance(typed, key)
		if length >= 3 && strings.Contains(key, typed) || distance == 2 && sameLetters(key, typed) {
			distance = min(distance, 1)
		}
		if distance < best {
			nearest, best, ok = candidate, distance, true
		}
	}
	return nearest, ok
}

// unquoted returns a name of several words that begins with this one, and that
// can follow a list of casters. Without quotes, its first word joins the list.
func (w *World) unquoted(first Name) string {
	if _, slip := Nearest(first.text, Names(w.Casters, NameOf)); slip {
		return ""
	}
	for _, command := range w.Rules.Commands {
		words := command.Words()
		if len(words) < 2 || words[0].Kind != KindCaster || !words[0].Repeated {
			continue
		}
		for _, offer := range w.Offers(words[len(words)-1], nil) {
			if strings.HasPrefix(fold(offer), first.key+" ") {
				return offer
			}
		}
	}
	return ""
}

// sameLetters spots two swapped letters, which are one slip but two edits.
func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(strings.SplitSeq(a, "")), slices.Sorted(strings.SplitSeq(b, "")))
}
