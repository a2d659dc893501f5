package submission

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// sentAs reads files in the form PATH=TEXT|PATH=TEXT. What follows ".zip/" in a path is packed in that zip.
func sentAs(list string) texts {
	sent := texts{}
	for entry := range strings.SplitSeq(list, "|") {
		path, text, _ := strings.Cut(entry, "=")
		sent[path] = text
	}
	return sent.packed()
}

func (all texts) packed() texts {
	outer, zips := texts{}, map[string]texts{}
	for path, text := range all {
		zip, inner, isInZip := strings.Cut(path, ".zip/")
		if !isInZip {
			outer[path] = text
			continue
		}
		if zips[zip] == nil {
			zips[zip] = texts{}
		}
		zips[zip][inner] = text
	}
	for zip, inside := range zips {
		outer[zip+".zip"] = inside.packed().zip()
	}
	return outer
}

// Whatever a class has sent, each answer is a problem or a program that can be written to a folder.
func FuzzClass(f *testing.F) {
	for _, seed := range []string{
		"a_101_501_freeze.ts=one|a_LATE_101_502_freeze-1.ts=import './util'|a_101_503_util (2).ts.txt=two|b_102_text.html=",
		"LATE_anon_7Kq2x_501_work.zip/game/src/main.ts=code|team_2_103_504_a.zip/b.zip/drip.js=code",
		"Learner A_201_assignsubmission_file_/freeze/a.ts=code|Default group_assignsubmission_file_freeze.txt={\\rtf",
		"A/a.zip/hand-in.txt=hand-in: 1\nfolder: ecs-practice-week3|A/a.zip/scripts/freeze/freeze.ts=code|B.zip/hand-in.txt=hand-in: 2",
		"A.zip/ecs-sandbox-work.txt=work: 1|A.zip/ecs-practice/drip/drip.ts=code|A.zip/ecs-practice/drip/world.ts=mine",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		export := sentAs(list).zip()
		listing, err := userfile.ListZip(strings.NewReader(export), int64(len(export)))
		if err != nil {
			return
		}
		for _, s := range group(listing) {
			for _, exercises := range [][]Wanted{{freeze}, {drip}, {freeze, drip}, {{Names: []string{"game"}}}} {
				for i, answer := range s.Answers(exercises) {
					if answer.Problem == nil {
						checkProgram(t, answer, exercises[i])
					}
				}
			}
		}
	})
}

func checkProgram(t *testing.T, answer Answer, wanted Wanted) {
	if script := answer.Files[answer.Entry]; script == nil || len(script.Data) == 0 {
		t.Errorf("%q has no script at %q", answer.File, answer.Entry)
	}
	for name := range answer.Files {
		if !fs.ValidPath(name) {
			t.Errorf("%q comes with the path %q", answer.File, name)
		}
	}
	for name, given := range wanted.Given {
		if string(answer.Files[name].Data) != given {
			t.Errorf("%q has replaced %s", answer.File, name)
		}
	}
}
