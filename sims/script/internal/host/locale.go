package host

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/locale"
)

// goja's locale methods ignore their arguments. These follow each one, or throw an error that names it.
// Those of dates and arrays are in prelude/locale.ts.

func (js *interpreter) installLocale() {
	prototype := func(name string) *goja.Object {
		return js.vm.Get(name).ToObject(js.vm).Get("prototype").ToObject(js.vm)
	}
	js.replace(prototype("String"), "localeCompare", js.localeCompare())
	js.replace(prototype("String"), "toLocaleUpperCase", js.changeCase("toLocaleUpperCase", cases.Upper))
	js.replace(prototype("String"), "toLocaleLowerCase", js.changeCase("toLocaleLowerCase", cases.Lower))
	for _, name := range []string{"Number", "BigInt"} {
		valueOf, _ := goja.AssertFunction(prototype(name).Get("valueOf"))
		js.replace(prototype(name), "toLocaleString", func(call goja.FunctionCall) goja.Value {
			return js.numberText(must(valueOf(call.This)), localeCall{js, "toLocaleString", call.Argument(0), call.Argument(1)})
		})
	}
}

func (js *interpreter) localeCompare() native {
	comparers := map[locale.Order]func(a, b string) int{}
	return func(call goja.FunctionCall) goja.Value {
		c := localeCall{js, "localeCompare", call.Argument(1), call.Argument(2)}
		c.allow("numeric", "sensitivity")
		order := locale.Order{Locale: c.locale(), Sensitivity: c.text("sensitivity", "variant"), Numeric: c.option("numeric").ToBoolean()}
		if comparers[order] == nil {
			compare, err := order.Comparer()
			c.check(err)
			comparers[order] = compare
		}
		return js.vm.ToValue(comparers[order](call.This.String(), call.Argument(0).String()))
	}
}

func (js *interpreter) changeCase(method string, caser func(language.Tag, ...cases.Option) cases.Caser) native {
	return func(call goja.FunctionCall) goja.Value {
		c := localeCall{js: js, method: method, locales: call.Argument(0)}
		tag, err := locale.Parse(c.locale())
		c.check(err)
		return js.vm.ToValue(caser(tag).String(call.This.String()))
	}
}

func (js *interpreter) numberText(number goja.Value, c localeCall) goja.Value {
	c.allow("style", "useGrouping", "minimumIntegerDigits",
		"minimumFractionDigits", "maximumFractionDigits", "minimumSignificantDigits", "maximumSignificantDigits")
	format := locale.Format{
		Locale:     c.locale(),
		Percent:    c.choice("style", "decimal", "percent") == "percent",
		Ungrouped:  c.choice("useGrouping", "true", "false", "auto", "always") == "false",
		MinInteger: c.whole("minimumIntegerDigits", 1, 21, 1),
	}
	usualPlaces := 3
	if format.Percent {
		usualPlaces = 0
	}
	format.Fraction = c.digits("FractionDigits", 0, 100, usualPlaces)
	if c.has("minimumSignificantDigits") || c.has("maximumSignificantDigits") {
		format.Significant = c.digits("SignificantDigits", 1, 21, 21)
	}
	decimal := number.String()
	if number.SameAs(js.vm.ToValue(math.Copysign(0, -1))) {
		decimal = "-0"
	}
	text, err := format.Write(decimal)
	c.check(err)
	return js.vm.ToValue(text)
}

// checkDateArguments throws unless the arguments ask for English and UTC, which is all that dates support.
func (js *interpreter) checkDateArguments(call goja.FunctionCall) goja.Value {
	c := localeCall{js, call.Argument(0).String(), call.Argument(1), call.Argument(2)}
	c.allow("timeZone")
	c.choice("timeZone", "UTC")
	_, err := locale.Among(c.locale(), "en", locale.Default)
	c.check(err)
	return nil
}

// A localeCall reads the two arguments that the locale methods have in common.
type localeCall struct {
	js               *interpreter
	method           string
	locales, options goja.Value
}

// check throws a RangeError, as Node does for a wrong locale or option.
func (c localeCall) check(err error) {
	if err != nil {
		panic(must(c.js.vm.New(c.js.vm.Get("RangeError"), c.js.vm.ToValue(c.method+": "+err.Error()))))
	}
}

// locale returns the locale that is asked for. Of a list it takes the first, as Node does with any locale that it has.
func (c localeCall) locale() string {
	first := c.locales
	if list, ok := first.(*goja.Object); ok && list.ClassName() == "Array" {
		first = cmp.Or(list.Get("0"), goja.Undefined())
	}
	switch {
	case goja.IsUndefined(first) || first.String() == "default":
		return locale.Default
	case !goja.IsString(first):
		c.check(fmt.Errorf("%s is not a locale. Give one such as %q, or undefined, and then the options", c.js.show(first), locale.Default))
	}
	return first.String()
}

// allow refuses every other option.
func (c localeCall) allow(names ...string) {
	if goja.IsUndefined(c.options) {
		return
	}
	for _, name := range c.options.ToObject(c.js.vm).Keys() {
		if c.has(name) && !slices.Contains(names, name) {
			c.check(fmt.Errorf("the option %s is not supported here, only %s", name, strings.Join(names, ", ")))
		}
	}
}

func (c localeCall) option(name string) goja.Value {
	if goja.IsUndefined(c.options) {
		return c.options
	}
	return cmp.Or(c.options.ToObject(c.js.vm).Get(name), goja.Undefined())
}

func (c localeCall) has(name string) bool { return !goja.IsUndefined(c.option(name)) }

func (c localeCall) text(name, usual string) string {
	if !c.has(name) {
		return usual
	}
	return c.option(name).String()
}

// choice returns an option that must be one of some texts. The first is the usual one.
func (c localeCall) choice(name string, choices ...string) string {
	chosen := c.text(name, choices[0])
	if !slices.Contains(choices, chosen) {
		c.check(fmt.Errorf("the option %s: %q is not supported here, only %s", name, chosen, strings.Join(choices, ", ")))
	}
	return chosen
}

func (c localeCall) whole(name string, low, high, usual int) int {
	if !c.has(name) {
		return usual
	}
	number := c.option(name).ToFloat()
	if math.IsNaN(number) || number < float64(low) || number > float64(high) {
		c.check(fmt.Errorf("the option %s must be from %d to %d, not %s", name, low, high, c.js.show(c.option(name))))
	}
	return int(number)
}

// digits reads a pair of options such as minimumFractionDigits and maximumFractionDigits.
func (c localeCall) digits(name string, low, high, usualMax int) locale.Digits {
	fewest := c.whole("minimum"+name, low, high, low)
	return locale.Digits{Min: fewest, Max: c.whole("maximum"+name, fewest, high, max(fewest, usualMax))}
}
