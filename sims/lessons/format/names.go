package format

import (
	"regexp"
	"strconv"
)

var numbered = regexp.MustCompile(`^(\d{1,9})[-_. ]+([^-_. ].*)$`)

// SplitNumber parts the name of a lesson or an exercise, such as 03-fall. Without a number, it sorts first.
func SplitNumber(numberedName string) (number int, name string) {
	parts := numbered.FindStringSubmatch(numberedName)
	if parts == nil {
		return 0, numberedName
	}
	number, _ = strconv.Atoi(parts[1])
	return number, parts[2]
}
