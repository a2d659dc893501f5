package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strings"
	"unicode/utf8"
)

// ManifestName is the file that describes a project.
const ManifestName = "project.esproject"

// manifestVersion is the newest formatVersion that can be read.
const manifestVersion = 1

// A Manifest is a project's settings. Fields that only Estella knows are passed over.
type Manifest struct {
	FormatVersion    json.Number
	Name             string
	Description      string
	Controls         string
	DefaultScene     string
	DesignResolution *Size
	MaxFixedSteps    *float64
}

// A Size is in world units.
type Size struct{ Width, Height float64 }

// Manifest reads the project's settings. A project without any has the zero Manifest.
func (c *Copy) Manifest() (Manifest, error) {
	if !c.Exists(ManifestName) {
		return Manifest{}, nil
	}
	text, err := c.Text(ManifestName)
	if err != nil {
		return Manifest{}, err
	}
	return parseManifest(text)
}

func parseManifest(text string) (Manifest, error) {
	var m Manifest
	err := json.Unmarshal([]byte(text), &m)
	if wrong, ok := errors.AsType[*json.SyntaxError](err); ok {
		return m, fmt.Errorf("%s: this is not JSON: %w", place(text, int(wrong.Offset)-1), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return m, fmt.Errorf("%s: %s", place(text, int(wrong.Offset)-1), expected(wrong.Field))
	}
	if version, _ := m.FormatVersion.Float64(); version > manifestVersion {
		return m, fmt.Errorf("%s: format version %s is newer than this program, which reads %d. Update ecs-sandbox",
			placeOf(text, "formatVersion"), m.FormatVersion, manifestVersion)
	}
	if m.DefaultScene = strings.TrimSpace(m.DefaultScene); m.DefaultScene != "" {
		m.DefaultScene = path.Clean(strings.ReplaceAll(m.DefaultScene, `\`, "/"))
	}
	wrong := ""
	switch size, steps := m.DesignResolution, m.MaxFixedSteps; {
	case err != nil:
		wrong = "formatVersion"
	case m.DefaultScene != "" && (!fs.ValidPath(m.DefaultScene) || !HasExtension(m.DefaultScene, SceneExtension)):
		wrong = "defaultScene"
	case size != nil && (size.Width <= 0 || size.Height <= 0):
		wrong = "designResolution"
	case steps != nil && (*steps < 1 || *steps > 1000 || *steps != math.Trunc(*steps)):
		wrong = "maxFixedSteps"
	default:
		return m, nil
	}
	return m, fmt.Errorf("%s: %s", placeOf(text, wrong), expected(wrong))
}

// expected says what a field must be.
func expected(field string) string {
	field, _, _ = strings.Cut(field, ".")
	switch field = strings.ToLower(field); field {
	case "":
		return `it must hold an object, such as {"name": "Mine"}`
	case "formatversion":
		return `formatVersion must be a number, such as "1"`
	case "defaultscene":
		return "defaultScene must be the path of an .esscene file inside the project's folder"
	case "designresolution":
		return `designResolution must be a size above zero, such as {"width": 800, "height": 600}`
	case "maxfixedsteps":
		return "maxFixedSteps must be a whole number from 1 to 1000"
	}
	return field + " must be text, in double quotes"
}

func placeOf(text, field string) string { return place(text, strings.Index(text, `"`+field+`"`)) }

func place(text string, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("%s:%d:%d", ManifestName, strings.Count(before, "\n")+1, column)
}
