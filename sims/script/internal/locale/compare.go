package locale

import (
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// An Order holds the arguments of localeCompare.
type Order struct {
	Locale string
	// Sensitivity is "base", "accent" or "variant".
	Sensitivity string
	Numeric     bool
}

// strengths says for each sensitivity which differences count: letters, then accents, then case.
var strengths = map[string]string{"base": "level1", "accent": "level2", "variant": "level3"}

// Comparer returns the function that compares in this order. Only one goroutine may use it.
func (o Order) Comparer() (func(a, b string) int, error) {
	tag, err := Among(o.Locale, orderLocales...)
	if err != nil {
		return nil, err
	}
	strength, ok := strengths[o.Sensitivity]
	if !ok {
		return nil, fmt.Errorf("the option sensitivity: %q is not supported here, only base, accent, variant", o.Sensitivity)
	}
	collator := collate.New(tag, collate.OptionsFromTag(language.Make("und-u-ks-"+strength)))
	return func(a, b string) int {
		a, b = norm.NFD.String(a), norm.NFD.String(b)
		if o.Numeric {
			a, b = withLengths(a), withLengths(b)
		}
		return collator.CompareString(a, b)
	}, nil
}

var digits = regexp.MustCompile(`\p{Nd}+`)

// withLengths puts its length before each number, so that a shorter one comes first.
// collate.Numeric would put "a0b" after "a1".
func withLengths(text string) string {
	return digits.ReplaceAllStringFunc(text, func(number string) string {
		number = strings.TrimLeft(number, "0０")
		return fmt.Sprintf("%010d%s", len([]rune(number)), number)
	})
}
