package locale

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func FuzzANumberKeepsItsDigitsInEveryLocale(f *testing.F) {
	for i, name := range append([]string{"", "en_US", "und-u-nu-arab", "EN-us"}, numberLocales...) {
		f.Add(name, -1234.5678*math.Pow(7, float64(i-10)), uint8(i), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, name string, number float64, digits uint8, percent bool) {
		format := Format{Locale: Default, Percent: percent, MinInteger: 1, Fraction: Digits{0, int(digits % 101)}}
		if digits%3 == 0 {
			format.Significant = Digits{1 + int(digits%2), 2 + int(digits%20)}
		}
		decimal := strconv.FormatFloat(number, 'g', -1, 64)
		usual, err := format.Write(decimal)
		if err != nil {
			t.Fatal(err)
		}
		format.Locale = name
		isSign := func(r rune) bool { return r < '0' || r > '9' }
		digitsOf := func(text string) string { return strings.Join(strings.FieldsFunc(text, isSign), " ") }
		if text, err := format.Write(decimal); err == nil && digitsOf(text) != digitsOf(usual) {
			t.Errorf("%s is %q in %s, and %q in %s", decimal, usual, Default, text, name)
		}
	})
}

func FuzzSwappingTwoTextsTurnsTheirOrderRound(f *testing.F) {
	f.Add("sv", "ä10", "z9", true)
	f.Add("en-US", "a0０b", "A\xff", false)
	f.Add("de_DE", "", "é", true)
	f.Fuzz(func(t *testing.T, name, a, b string, numeric bool) {
		compare, err := Order{Locale: name, Sensitivity: "variant", Numeric: numeric}.Comparer()
		if err == nil && (compare(a, b) != -compare(b, a) || compare(a, a) != 0) {
			t.Errorf("%q and %q give %d, and swapped %d", a, b, compare(a, b), compare(b, a))
		}
	})
}
