package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// Seconds is game time. It is not a time.Duration, which ends at 292 years.
type Seconds int64

// The units of game time that every rule set has.
const (
	Second Seconds = 1
	Minute         = 60 * Second
	Hour           = 60 * Minute
	Day            = 24 * Hour
	Week           = 7 * Day
	Month          = 30 * Day
	Year           = 365 * Day
)

// Morning is the time of day at which the clock starts, on day 1.
const Morning = 8 * Hour

// String writes an exact length of time, such as "1h 30m".
func (s Seconds) String() string {
	if s == 0 {
		return "0m"
	}
	var parts []string
	for _, unit := range []struct {
		length Seconds
		symbol string
	}{{Year, "y"}, {Day, "d"}, {Hour, "h"}, {Minute, "m"}, {Second, "s"}} {
		if n := s / unit.length; n != 0 {
			parts = append(parts, strconv.FormatInt(int64(n), 10)+unit.symbol)
			s %= unit.length
		}
	}
	return strings.Join(parts, " ")
}

// Word writes a length of time as one word that [ParseDuration] reads back.
func (s Seconds) Word() string {
	if s < Day || s%Day == 0 {
		return strings.ReplaceAll(s.String(), " ", "")
	}
	hours := strconv.FormatInt(int64(s/Hour), 10) + "h" // "1d4h" would look like dice
	if s%Hour == 0 {
		return hours
	}
	return hours + (s % Hour).Word()
}

// Clock is a moment, in seconds since the campaign began.
type Clock Seconds

// Day is the calendar day, from 1. It changes at midnight.
func (c Clock) Day() int64 { return int64((Seconds(c)+Morning)/Day) + 1 }

// TimeOfDay is the time since midnight.
func (c Clock) TimeOfDay() Seconds { return (Seconds(c) + Morning) % Day }

// Time writes the time of day, such as "08:00", with seconds if there are any.
func (c Clock) Time() string {
	s := c.TimeOfDay()
	text := fmt.Sprintf("%02d:%02d", s/Hour, s%Hour/Minute)
	if s%Minute != 0 {
		text += fmt.Sprintf(":%02d", s%Minute)
	}
	return text
}

func (c Clock) String() string { return fmt.Sprintf("day %d, %s", c.Day(), c.Time()) }

// Overnight is the time to the next morning, or 8 hours if that is longer.
func (c Clock) Overnight() Seconds { return max(Day-Seconds(c)%Day, 8*Hour) }
