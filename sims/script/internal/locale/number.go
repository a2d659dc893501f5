package locale

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Format holds the arguments of a number's toLocaleString.
type Format struct {
	Locale             string
	Percent, Ungrouped bool
	MinInteger         int
	// Significant applies in place of Fraction, unless it is zero.
	Fraction, Significant Digits
}

// Digits are the fewest and the most digits to write.
type Digits struct{ Min, Max int }

// samplePattern takes a sample apart into what a locale puts around and between digits.
var samplePattern = regexp.MustCompile(`^(\D*)1(\D+)000\D+000(\D+)0(\D*)$`)

// Write takes a number as JavaScript's String gives it, and "-0" too. x/text supplies only the
// signs: it would round halves to even, and cannot take a BigInt.
func (f Format) Write(decimal string) (string, error) {
	tag, err := Among(f.Locale, numberLocales...)
	if err != nil {
		return "", err
	}
	size, negative := strings.CutPrefix(decimal, "-")
	style, sample, scale := number.Decimal, 1_000_000, 1
	if f.Percent {
		style, scale = number.Percent, 100
	}
	if negative {
		sample = -sample
	}
	parts := samplePattern.FindStringSubmatch(message.NewPrinter(tag).Sprint(style(sample/scale, number.Scale(1))))
	prefix, separator, point, suffix := parts[1], parts[2], parts[3], parts[4]

	exact, finite := new(big.Rat).SetString(size)
	if !finite {
		return prefix + strings.Replace(size, "Infinity", "∞", 1) + suffix, nil
	}
	whole, fraction := f.round(exact.Mul(exact, big.NewRat(int64(scale), 1)))
	whole = fmt.Sprintf("%0*s", f.MinInteger, whole)
	if !f.Ungrouped {
		whole = grouped(whole, separator)
	}
	if fraction != "" {
		fraction = point + fraction
	}
	return prefix + whole + fraction + suffix, nil
}

// round returns the digits before and after the point. A half goes away from zero.
func (f Format) round(x *big.Rat) (whole, fraction string) {
	places := f.Fraction
	if f.Significant != (Digits{}) {
		// Rounding may add a digit before the point, as from 9.99 to 10.0.
		x.SetString(roundedTo(x, f.Significant.Max-magnitude(x)))
		places = Digits{max(0, f.Significant.Min-magnitude(x)), max(0, f.Significant.Max-magnitude(x))}
	}
	whole, fraction, _ = strings.Cut(x.FloatString(places.Max), ".")
	return whole, fraction[:places.Min] + strings.TrimRight(fraction[places.Min:], "0")
}

// roundedTo also takes a negative number of places.
func roundedTo(x *big.Rat, places int) string {
	shift, _ := new(big.Rat).SetString(fmt.Sprint("1e", places))
	return fmt.Sprint(shift.Mul(shift, x).FloatString(0), "e", -places)
}

// magnitude returns 3 for 100 to 999, 1 for 0 and for 1 to 9, and -1 for 0.01 to 0.09.
func magnitude(x *big.Rat) int {
	if x.Sign() == 0 {
		return 1
	}
	places, _ := x.FloatPrec()
	return len(strings.TrimLeft(strings.Replace(x.FloatString(places), ".", "", 1), "0")) - places
}

func grouped(whole, separator string) string {
	var text strings.Builder
	for i, digit := range whole {
		if i > 0 && (len(whole)-i)%3 == 0 {
			text.WriteString(separator)
		}
		text.WriteRune(digit)
	}
	return text.String()
}
