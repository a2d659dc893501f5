// Package locale compares texts and writes numbers as JavaScript's locale methods do. What it
// knows of languages comes from golang.org/x/text. It refuses what it cannot do as Node does.
package locale

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Default is the locale of a script that names none, on every machine.
const Default = "en-US"

// Parse reads a locale such as "de-DE".
func Parse(name string) (language.Tag, error) {
	tag, err := language.Raw.Parse(name)
	if err != nil || strings.Contains(name, "_") {
		return tag, fmt.Errorf("%q is not a locale. Write one such as %q", name, Default)
	}
	return tag, nil
}

// Among is Parse for a job that supports only some locales.
func Among(name string, supported ...string) (language.Tag, error) {
	tag, err := Parse(name)
	if err == nil && !slices.Contains(supported, tag.String()) {
		err = fmt.Errorf("the locale %q is not supported here. Use one of %s", name, strings.Join(supported, ", "))
	}
	return tag, err
}

// These are the locales for which x/text agrees with Node, which has newer tables.
var (
	numberLocales = strings.Fields("en en-US en-GB en-AU en-CA cs cs-CZ da da-DK de de-DE id id-ID ja ja-JP ko ko-KR " +
		"nl nl-NL pt pt-BR sv sv-SE tr tr-TR uk uk-UA vi vi-VN zh zh-CN")
	orderLocales = strings.Fields("en en-US en-GB en-AU en-CA cs cs-CZ de de-DE es es-ES es-MX fi fi-FI fr fr-FR id id-ID it it-IT " +
		"nl nl-NL pl pl-PL pt pt-BR sv sv-SE tr tr-TR vi vi-VN")
)
