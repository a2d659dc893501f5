package script_test

import "testing"

// Node prints the same for each of these programs.

func TestLocaleCompare(t *testing.T) {
	run(t, `const sorted = (words: string, ...rest: any[]) => words.split(' ').sort((a, b) => a.localeCompare(b, ...rest)).join(' ');
		console.log(sorted('b A é a Z'), '|', sorted('ä z a', 'de'), '|', sorted('ä z a', ['sv', 'de']));
		console.log(sorted('w10 w2 w1 w0b', undefined, { numeric: true }), 'w01'.localeCompare('w1', 'en', { numeric: true }));
		for (const sensitivity of ['base', 'accent', 'variant'])
			console.log(...['ORC', 'örc'].map((other) => 'orc'.localeCompare(other, 'en', { sensitivity })));`).
		wantLog("a A b é Z | a ä z | a z ä", "w0b w1 w2 w10 0", "0 0", "0 -1", "-1 -1")
}

func TestNumbersInALocale(t *testing.T) {
	run(t, `const show = (options: object, ...numbers: any[]) => console.log(...numbers.map((n) => n.toLocaleString('en-US', options)));
		show({}, 1234567.8915, -0, 1e23, 1e-7, -Infinity, 10n ** 24n + 1n);
		show({ style: 'percent' }, 0.256, 0.285, -12.5);
		show({ maximumFractionDigits: 2 }, 1.005, 0.125, 999.999);
		show({ minimumIntegerDigits: 2, minimumFractionDigits: 1, useGrouping: false }, 7, 1234n);
		show({ minimumSignificantDigits: 2, maximumSignificantDigits: 3 }, 123456, 0.0012345, 9.999, 0);
		console.log((-1234.5).toLocaleString('de-DE'), (0.5).toLocaleString('tr', { style: 'percent' }));
		console.log([0.5, null, [1]].toLocaleString('en', { style: 'percent' }), new Float64Array([0.5]).toLocaleString('de'));`).
		wantLog("1,234,567.892 -0 100,000,000,000,000,000,000,000 0 -∞ 1,000,000,000,000,000,000,000,001", "26% 29% -1,250%",
			"1.01 0.13 1,000", "07.0 1234.0", "123,000 0.00123 10 0.0", "-1.234,5 %50", "50%,,100% 0,5")
}

func TestDatesAndLetterCaseInALocale(t *testing.T) {
	run(t, `const day = new Date(Date.UTC(2001, 2, 4, 15, 6, 7));
		console.log(day.toLocaleDateString('en-US'), day.toLocaleTimeString([], { timeZone: 'UTC' }), new Date(0).toLocaleString());
		console.log('i'.toLocaleUpperCase(), 'i'.toLocaleUpperCase('tr'), 'I'.toLocaleLowerCase('tr-TR'));`).
		wantLog("3/4/2001 3:06:07 PM 1/1/1970, 12:00:00 AM", "I İ ı")
}

func TestNoLocaleOrOptionIsIgnored(t *testing.T) {
	for call, named := range map[string]string{
		"(1).toLocaleString('en', { notation: 'compact' })":                                "option notation",
		"(1).toLocaleString('en', { style: 'currency' })":                                  `style: "currency"`,
		"(1).toLocaleString('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 })": "maximumFractionDigits must be from 3",
		"(1).toLocaleString({ style: 'percent' })":                                         "is not a locale",
		"[1n].toLocaleString('hi-IN')":                                                     `locale "hi-IN"`,
		"'a'.localeCompare('b', 'en', { ignorePunctuation: true })":                        "option ignorePunctuation",
		"'a'.localeCompare('b', 'en', { sensitivity: 'case' })":                            `sensitivity: "case"`,
		"'a'.localeCompare('b', 'en-u-kn-true')":                                           `locale "en-u-kn-true"`,
		"'a'.toLocaleUpperCase('en_US')":                                                   `"en_US" is not a locale`,
		"new Date().toLocaleDateString('en-US', { weekday: 'long' })":                      "option weekday",
		"new Date().toLocaleTimeString('en-US', { timeZone: 'Asia/Tokyo' })":               `timeZone: "Asia/Tokyo"`,
		"new Date().toLocaleString('en-GB')":                                               `locale "en-GB"`,
	} {
		wantNotes(t, run(t, "once([], () => "+call+");").failures, named)
	}
}
