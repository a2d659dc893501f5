package userfile_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func inUTF16(order binary.AppendByteOrder, text string) (data []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func FuzzReadText(f *testing.F) {
	for _, seed := range []string{"", "a", "let a = 1\r\n", "学生 🐜", "\ufeff\ufeffa", "caf\xe9", "\xef\xbb", "\xff\xfea", "\xfe\xff\xd8\x00"} {
		f.Add(seed, uint8(4))
		f.Add(seed, uint8(100))
	}
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		files := [][]byte{[]byte("\ufeff" + text)}
		if utf8.ValidString(text) {
			files = append(files, inUTF16(binary.LittleEndian, text), inUTF16(binary.BigEndian, text))
		}
		if strings.HasPrefix(text, "\ufeff") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
			// As a file of its own, this claims an encoding that it may not have.
			if _, _, err := userfile.ReadText(strings.NewReader(text), int(limit)); err != nil {
				t.Errorf("%q gave %v", text, err)
			}
		} else {
			files = append(files, []byte(text))
		}
		for _, file := range files {
			got, tooLong, err := userfile.ReadText(iotest.OneByteReader(bytes.NewReader(file)), int(limit))
			if want := text[:min(len(text), int(limit))]; string(got) != want || tooLong != (want != text) || err != nil {
				t.Errorf("%q gave %q, %v, %v, want %q", file, got, tooLong, err, want)
			}
		}

		at, found := userfile.FirstInvalidByte([]byte(text))
		letter, size := utf8.DecodeRuneInString(text[at:])
		if found == utf8.ValidString(text) || found && (!utf8.ValidString(text[:at]) || letter != utf8.RuneError || size != 1) {
			t.Errorf("the first invalid byte of %q is at %d, %v", text, at, found)
		}
	})
}

func FuzzFindJSONMistake(f *testing.F) {
	for _, seed := range []string{
		"", `{"a": [1, -2e3, true, null, "\ud800\n"], "a": {}}`, `{"a": 1,}`, `{"a" 1}`, `{a: 1}`, `[1 2]`, `{} {}`, `[1] // b`,
		`{"path": "C:\dir"}`, `"\`, `{'a': “b”}`, "[\x00]", "\"caf\xe9\"", `{"a": [`, strings.Repeat("[", 101) + strings.Repeat("]", 101),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		at, mistake := userfile.FindJSONMistake(text)
		if at < 0 || at > len(text) || mistake != english.Safe(mistake) {
			t.Errorf("%q gave %q at %d", text, mistake, at)
		}
		if isJSON := json.Valid(text) && utf8.Valid(text); isJSON != (mistake == "") && !strings.Contains(mistake, "nested deeper") {
			t.Errorf("%q gave %q", text, mistake)
		}
	})
}
