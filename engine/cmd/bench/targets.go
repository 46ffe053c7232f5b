package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// target is something that the engine is meant to achieve on the corpus.
type target struct {
	name    string
	batches []batch
	claims  []claim
}

// batch is a job for some folders or models of the corpus.
type batch struct {
	job
	places []string
}

// targets come in order of how long they take, given the runs of those before.
func targets() []target {
	applied, classic, features := []string{"real", "synthetic"}, []string{"classic"}, []string{"features"}
	everywhere := func(effort string) []batch {
		return []batch{
			{job{strength: 2, effort: effort}, slices.Concat(applied, classic, features)},
			{job{strength: 3, effort: effort}, slices.Concat(applied, classic)},
		}
	}
	rows, seconds, toBest, toPICT, timeRatio := figure(rowsOf), figure(secondsOf), figure(rowsToBest), figure(rowsToPICT), figure(timeToPICT)
	size := func(name string, strength int, most float64) claim {
		return each(fmt.Sprintf("%s at strength %d in at most %g rows", name, strength, most), rows.where(named(strength, name)), atMost(most))
	}
	fiveToTheTen := []string{"classic/5x10.pict"}
	return []target{
		{"pairs", []batch{{job{strength: 2}, applied}}, []claim{
			onShare("the best published size on 90%", 90, toBest, atMost(1)),
			each("each under 1 s", seconds, below(1)),
			overall("the median under 0.1 s", median, seconds, below(0.1)),
		}},
		{"next", []batch{{job{strength: 2, next: true}, []string{"real"}}}, []claim{
			onShare("more triples than PICT's rows hold, on 90%", 90, nextToPICT, above(1)),
		}},
		{"high", []batch{{job{strength: 4}, fiveToTheTen}, {job{strength: 5}, fiveToTheTen}, {job{strength: 6}, fiveToTheTen}}, []claim{
			size("5x10", 4, 1245), size("5x10", 5, 6245), size("5x10", 6, 31245),
			each("each under 5 s", seconds, below(5)),
		}},
		{"classic", []batch{{job{strength: 2}, classic}, {job{strength: 3}, classic}}, []claim{
			overall("mean rows within 6% of the best published, strength 2", geometricMean, toBest.where(atStrength(2)), atMost(1.06)),
			overall("mean rows within 6% of the best published, strength 3", geometricMean, toBest.where(atStrength(3)), atMost(1.06)),
			each("the best published on six shapes, strength 2", toBest.where(named(2, "3x4", "4x4", "5x6", "7x8", "3x13", "2x100")), atMost(1)),
			each("the best published on four shapes, strength 3", toBest.where(named(3, "3x4", "4x4", "5x6", "7x8")), atMost(1)),
			size("10x20", 2, 165), size("4x4-3x3-2x3", 2, 17), size("4x4-3x3-2x3", 3, 66),
		}},
		{"features", []batch{{job{strength: 2, effort: "quick"}, features}, {job{strength: 2, search: 10 * time.Second}, features}}, []claim{
			each("a first suite within 1 s", seconds.where(func(r result) bool { return r.search == 0 }), atMost(1)),
			each("the best published size in 10 s", toBest.where(func(r result) bool { return r.search > 0 }), atMost(1)),
			each("under 1,024 MB", megabytesOf, below(1024)),
		}},
		{"triples", []batch{{job{strength: 3}, applied}}, []claim{
			overall("mean rows 20% under PICT's", geometricMean, toPICT, atMost(0.8)),
			each("each under 5 s", seconds, below(5)),
		}},
		{"default", everywhere(""), []claim{
			each("never more rows than PICT", toPICT, atMost(1)),
			each("half of PICT's time, where that is 2 s or more", timeRatio.where(pictTakes(2)), atMost(0.5)),
		}},
		{"quick", everywhere("quick"), []claim{
			each("a tenth of PICT's time, where that is 0.1 s or more", timeRatio.where(pictTakes(0.1)), atMost(0.1)),
			overall("mean rows there at most 5% over PICT's, features aside", geometricMean,
				toPICT.where(pictTakes(0.1)).where(func(r result) bool { return !strings.HasPrefix(r.name, "features/") }), atMost(1.05)),
		}},
		{"2s", []batch{{job{strength: 3, search: 2 * time.Second}, applied}}, []claim{
			onShare("no more rows than FastCA in 10 s, on 95%", 95, rowsToFastCA, atMost(1)),
		}},
		{"30s", []batch{{job{strength: 3, search: 30 * time.Second}, applied}, {job{strength: 2, search: 30 * time.Second}, applied}}, []claim{
			onShare("the best published size on 80% at strength 3", 80, toBest.where(atStrength(3)), atMost(1)),
			counted("below the best published size on three models", toBest, below(1), func(good, _ int) bool { return good >= 3 }),
		}},
	}
}

func atStrength(t int) func(result) bool { return func(r result) bool { return r.strength == t } }

func pictTakes(seconds float64) func(result) bool {
	return func(r result) bool { return r.pict.wall >= seconds }
}

// named picks the classic shapes of these names at one strength.
func named(strength int, names ...string) func(result) bool {
	return func(r result) bool {
		return r.strength == strength && slices.ContainsFunc(names, func(name string) bool { return r.name == "classic/"+name+".pict" })
	}
}

func targetNames() string {
	var names []string
	for _, t := range targets() {
		names = append(names, t.name)
	}
	return strings.Join(names, ", ")
}

func targetsNamed(list string) (picked []target, err error) {
	all := targets()
	if list == "all" {
		return all, nil
	}
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(all, func(t target) bool { return t.name == strings.TrimSpace(name) })
		if i < 0 {
			return nil, fmt.Errorf("%q is no target; use all, or some of %s", name, targetNames())
		}
		picked = append(picked, all[i])
	}
	return picked, nil
}
