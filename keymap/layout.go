package keymap

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

var walkingKeys = []ecs.Key{ecs.KeyW, ecs.KeyA, ecs.KeyS, ecs.KeyD}

// ideographicMarks holds the punctuation of Chinese and Japanese input methods that is no full-width form.
var ideographicMarks = map[rune]rune{
	'。': '.', '、': ',', '《': '<', '》': '>', '【': '[', '】': ']', '「': '[', '」': ']', '‘': '\'', '’': '\'',
}

// keyBehind returns the character of the key that an input method has turned into a full-width one.
func keyBehind(char rune) rune {
	if folded := width.LookupRune(char).Folded(); folded != 0 {
		char = folded
	}
	return cmp.Or(ideographicMarks[char], char)
}

// fullWidthName returns what a stroke has typed if [keyBehind] has given it another name, and else "".
func (s Stroke) fullWidthName() string {
	if char, _ := utf8.DecodeRuneInString(s.Text); keyBehind(char) != char {
		return s.Text
	}
	return ""
}

// Hint explains a stroke that is no action only because of the keyboard's layout.
// For any other it is "". The focus is as for [Bindings.Action].
func (b Bindings) Hint(stroke Stroke, focus string) string {
	switch {
	case focus == Capture || b.Action(stroke, focus) != "":
	case stroke.isMovedWalkingKey() && b.actionNamed(stroke.Name, focus) != "":
		return fmt.Sprintf("%s is where WASD walks, so it goes to the sim. Its command works in the other panels.", stroke.Name)
	case stroke.Code == "" && isOtherAlphabet(stroke.char()):
		return fmt.Sprintf("This terminal does not tell which key typed %s. Switch to a Latin layout.", stroke.Name)
	}
	return ""
}

// char returns the character that is the stroke's whole name, or 0.
func (s Stroke) char() rune {
	if char, size := utf8.DecodeRuneInString(s.Name); size > 0 && size == len(s.Name) {
		return char
	}
	return 0
}

// isMovedWalkingKey is true of a key at WASD that types something else, as q does on AZERTY.
func (s Stroke) isMovedWalkingKey() bool {
	return slices.Contains(walkingKeys, s.Code) && s.char() != 0 && runeCodes[s.char()] != s.Code
}

// nameByPlace returns what a US keyboard has in the place of a letter such as з, or "".
func (s Stroke) nameByPlace() string {
	char := s.char()
	chars, known := usChars[s.Code]
	switch {
	case !known || !isOtherAlphabet(char):
		return ""
	case unicode.IsUpper(char):
		return chars[1:]
	}
	return chars[:1]
}

// nameWithoutCapsLock guesses, where the terminal does not report the lock, that it made a capital.
func (s Stroke) nameWithoutCapsLock() string {
	if s.Phase != Typed || !unicode.IsUpper(s.char()) {
		return ""
	}
	return string(unicode.ToLower(s.char()))
}

func isOtherAlphabet(char rune) bool {
	return unicode.In(char, unicode.L, unicode.M) && !unicode.In(char, unicode.Latin, unicode.Common)
}
