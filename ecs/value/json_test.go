package value

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unsafe"
)

func parse(t *testing.T, text string) (v Value) {
	t.Helper()
	if err := v.UnmarshalJSON([]byte(text)); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestGoValueSurvivesJSON(t *testing.T) {
	shape := MustShape[sample]()
	text := string(shape.Read(unsafe.Pointer(newSample())).appendJSON(nil))
	const want = `{"flag":true,"ratio":0.10000000149011612,"big":-4611686018427387905,"huge":18446744073709551615,"target":16777225,` +
		`"pair":["a","\u001b\u009b"],"tree":{"name":"root","kids":[{"name":"leaf","kids":[{"name":"bud","kids":[]}]}]},` +
		`"grid":{"{\"x\":-4,\"y\":5}":[6,7],"{\"x\":1,\"y\":2}":[3]},"counts":{"x":1,"y":2,"z":3},"enabled":true,"private":[1]}`
	if text != want {
		t.Errorf("got %s", text)
	}
	var back sample
	if err := (Writer{}).Write(shape, unsafe.Pointer(&back), parse(t, text)); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(&back, newSample()) {
		t.Errorf("it came back as %+v", back)
	}
}

func TestEveryNumberSurvivesJSON(t *testing.T) {
	for _, n := range []float64{0, math.Copysign(0, -1), 1.0 / 3, 1e-300, 1 << 53, -math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1)} {
		text := OfNumber(n).appendJSON(nil)
		if back := parse(t, string(text)).Number(); math.Float64bits(back) != math.Float64bits(n) {
			t.Errorf("%v became %s and then %v", n, text, back)
		}
	}
}

func TestWrongValuesNameTheirField(t *testing.T) {
	for text, want := range map[string]string{
		`{"flag": 1}`:                       "flag must be true or false, not 1.",
		`{"tree": {"kids": [{"nane": 1}]}}`: `tree.kids.0.nane does not exist. Did you mean "name"?`,
		`{"big": 1.5}`:                      "big must be a whole number that fits in int64, not 1.5.",
		`{"private": [256]}`:                "private.0 must be a whole number that fits in uint8, not 256.",
		`{"huge": -1}`:                      "huge must be a whole number that fits in uint64, not -1.",
		`{"pair": ["a"]}`:                   "pair must have 2 items, not 1.",
		`{"target": "me"}`:                  `target must be an entity, not "me".`,
		`{"grid": {"here": []}}`:            `grid.here must be an object, not "here".`,
	} {
		var s sample
		if err := (Writer{}).Write(MustShape[sample](), unsafe.Pointer(&s), parse(t, text)); err == nil || err.Error() != want {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestStringIsBrief(t *testing.T) {
	if got := parse(t, `{"a\n":[0.33333333,1234.56789,2,null],"b":"\u001b"}`).String(); got != `{a\n: [0.3333, 1234.568, 2, null], b: "\x1b"}` {
		t.Error(got)
	}
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0,1e999,"\u007f",null,true]}`, `{"$number":"NaN"}`, `123456789012345678901`, `1 2`, `[1,`, strings.Repeat("[", 20_000),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var v Value
		if err := v.UnmarshalJSON(data); (err == nil) != json.Valid(data) {
			t.Fatalf("the error is %v", err)
		}
		text := v.appendJSON(nil)
		back := parse(t, string(text))
		var before, after Hash
		before.Value(v)
		after.Value(back)
		if !back.Equal(v) || before != after || bytes.ContainsFunc(text, unicode.IsControl) {
			t.Fatalf("it became %q", text)
		}
	})
}

func TestContrastShowsTheDigitsThatDiffer(t *testing.T) {
	for _, c := range [][4]string{
		{"1.23456", "2", "1.235", "2"},
		{"0.95661", "0.95662", "0.95661", "0.95662"},
		{"100", "99.99999999999997", "100", "99.999999999999972"},
		{`{"x": 96.66671}`, `{"x": 96.66672}`, "{x: 96.66671}", "{x: 96.66672}"},
		{"0.1", "0.10000000000000002", "0.100000000000000006", "0.100000000000000019"},
		{"0.33333", "0.33333", "0.3333", "0.3333"},
	} {
		if one, other := parse(t, c[0]).Contrast(parse(t, c[1])); one != c[2] || other != c[3] {
			t.Errorf("%s and %s are written %s and %s", c[0], c[1], one, other)
		}
	}
}
