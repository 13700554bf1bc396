package engine

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Name is something that people name: a caster, a spell, a place. It is shown
// as given, and matched whatever its case, normal form, spacing or apostrophes.
type Name struct {
	text, key string
}

// NewName returns text as a name. For typed input, use [ParseName].
func NewName(text string) Name {
	text = strings.Join(strings.Fields(text), " ")
	return Name{text: text, key: fold(text)}
}

// ParseName returns a typed name, or says what is wrong with it.
func ParseName(word string) (Name, error) {
	text, err := cleanText(word, MaxNameLength)
	if err != nil {
		return Name{}, err
	}
	return NewName(text), nil
}

func (n Name) String() string { return n.text }

// Key is equal for two spellings of one name.
func (n Name) Key() string { return n.key }

// Is reports whether both are spellings of one name.
func (n Name) Is(other Name) bool { return n.key == other.key }

// IsZero reports whether the name is empty.
func (n Name) IsZero() bool { return n.key == "" }

// MarshalText returns the name as given.
func (n Name) MarshalText() ([]byte, error) { return []byte(n.text), nil }

// UnmarshalText reads a saved name.
func (n *Name) UnmarshalText(text []byte) error {
	*n = NewName(string(text))
	return nil
}

var apostrophes = strings.NewReplacer("’", "'", "‘", "'", "ʼ", "'", "`", "'", "´", "'", "′", "'", "＇", "'")

func fold(text string) string {
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(apostrophes.Replace(text))))
}

// unaccented drops the accents of Latin letters. In other scripts a mark can
// make another word, so it stays.
func unaccented(key string) string {
	latin := false
	return strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			latin = unicode.Is(unicode.Latin, r)
		} else if latin {
			return -1
		}
		return r
	}, norm.NFD.String(key))
}

// Index returns the position of the item with that name, or -1. A name that
// differs only in its accents matches too, if just one item fits.
func Index[T any](items []T, name Name, nameOf func(T) Name) int {
	for i, item := range items {
		if nameOf(item).key == name.key {
			return i
		}
	}
	found, bare := -1, unaccented(name.key)
	for i, item := range items {
		if unaccented(nameOf(item).key) == bare {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// Names returns the name of each item.
func Names[T any](items []T, nameOf func(T) Name) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item).text
	}
	return names
}

// cleanText makes typed text one line that is safe to print on a terminal.
func cleanText(word string, limit int) (string, error) {
	if !utf8.ValidString(word) {
		return "", Invalid("%q is not valid UTF-8. Save or type it as UTF-8.", clip(word))
	}
	text := strings.Join(strings.Fields(word), " ")
	if text == "" {
		return "", Invalid("It is empty. Give some text.")
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return "", Invalid("%q has %d characters. The limit is %d.", clip(text), length, limit)
	}
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return "", Invalid("%q holds the control character %U. Leave it out.", clip(text), r)
		}
	}
	return text, nil
}

// clip shortens input that is quoted back in an error.
func clip(text string) string {
	const limit = 40
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}
