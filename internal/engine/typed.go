package engine

import (
	"strconv"
	"strings"
)

// ProgramRolls stands in --dice for a roll that the program is to make.
const ProgramRolls = "roll"

func parseTypedDice(word string) (Value, error) {
	values := strings.Split(strings.ToLower(word), ",")
	if len(values) > MaxRolls {
		return Value{}, Invalid("That is %d rolls. The limit is %d.", len(values), MaxRolls)
	}
	for i, value := range values {
		values[i] = strings.TrimSpace(value)
		if values[i] == ProgramRolls {
			continue
		}
		faces, err := splitFaces(value)
		if err != nil {
			return Value{}, err
		}
		values[i] = strings.Join(faces, "+")
	}
	return Value{Word: strings.Join(values, ",")}, nil
}

func splitFaces(typed string) ([]string, error) {
	const mostDigits = 6
	faces := strings.Split(typed, "+")
	for i, face := range faces {
		faces[i] = strings.TrimSpace(face)
		if faces[i] == "" || len(faces[i]) > mostDigits || strings.Trim(faces[i], "0123456789") != "" {
			return nil, Invalid("%q is not a roll. Give what the dice show, with commas between rolls: 73,6 or 73,2+4.", clip(typed))
		}
	}
	return faces, nil
}

// ReadTyped returns the number that a person's roll gives: their total, such
// as "6", or each die's face, such as "2+4".
func (d Dice) ReadTyped(typed string) (int, error) {
	words, err := splitFaces(typed)
	if err != nil {
		return 0, err
	}
	if len(words) == 1 && (d.Count > 1 || d.Hits > 0) {
		total, _ := strconv.Atoi(words[0]) // splitFaces admits only a few digits
		if low, high := d.Range(); total < low || total > high {
			return 0, Invalid("%s cannot give %s. Give a number from %d to %d.", d, words[0], low, high)
		}
		return total, nil
	}
	if len(words) != d.Count {
		return 0, Invalid("%s is %s, but the roll is %s. Give the total, or one number for each die.", typed, Count{len(words), "face"}, d)
	}
	faces := make([]int, len(words))
	for i, word := range words {
		if faces[i], err = d.readFace(word); err != nil {
			return 0, err
		}
	}
	return d.Read(faces), nil
}

func (d Dice) readFace(word string) (int, error) {
	face, _ := strconv.Atoi(word)
	switch {
	case d.Sides == 100 && word == "00", d.Sides == 10 && word == "0":
		return d.Sides, nil
	case d.Sides == 100 && face == 0:
		return 0, Invalid("Percentile dice cannot show %s. Write 00 or 100 for a hundred, and 10 for ten.", word)
	case face < 1 || face > d.Sides:
		return 0, Invalid("A d%d cannot show %s. Give a number from 1 to %d.", d.Sides, word, d.Sides)
	}
	return face, nil
}
