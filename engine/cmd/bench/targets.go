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
	// places is nil for the sample of Colbourn's tables.
	places []string
	// wanted, if not nil, picks the models by their published figures.
	wanted func(figures) bool
}

func on(j job, places []string) batch { return batch{job: j, places: places} }

func targets() []target { return append(peerTargets(), recordTargets()...) }

// recordTargets are against proved minima and the best published sizes, most from runs of an hour or more.
func recordTargets() []target {
	lines, seconds, toBest := []string{"product-lines"}, figure(secondsOf), figure(rowsToBest)
	proved := func(f figures) bool { return f.variables <= 600 && f.best == f.bound }
	four := []string{"real/apache.pict", "real/bugzilla.pict", "real/gcc.pict", "real/spins.pict", "real/spinv.pict"}
	return []target{
		{"minimum", []batch{on(job{strength: 2}, []string{"real"})}, []claim{
			counted("the minimum is proved on 23", rowsToBound, atMost(1), atLeast(23)),
		}},
		{"first", []batch{on(job{strength: 2, effort: "quick"}, lines)}, []claim{
			each("a first suite within 10 s", seconds, atMost(10)),
			each("within 1 s up to 1,500 variables", seconds.where(func(r result) bool { return r.known.variables <= 1500 }), atMost(1)),
			each("within 2,048 MB", megabytesOf, atMost(2048)),
		}},
		{"proved", []batch{{job{strength: 2, search: 5 * time.Second}, lines, proved}}, []claim{
			each("the published minimum is found", toBest, atMost(1)),
			each("and proved", rowsToBound, atMost(1)),
		}},
		{"colbourn", []batch{{}}, []claim{
			overall("mean rows within 4% of the tables", geometricMean, toBest, atMost(1.04)),
			overall("within 5% at strength 4 to 6", geometricMean, toBest.where(func(r result) bool { return r.strength >= 4 }), atMost(1.05)),
			each("none more than 20% over", toBest, atMost(1.2)),
		}},
		{"four", []batch{on(job{strength: 4, search: time.Minute}, four)}, []claim{
			counted("the best published size on three", toBest, atMost(1), atLeast(3)),
		}},
		{"lines", []batch{on(job{strength: 2, search: time.Minute}, lines)}, []claim{
			overall("mean rows within 2% of the published", geometricMean, toBest, atMost(1.02)),
			counted("below the published on two", toBest, below(1), atLeast(2)),
			overall("mean bound at least 90% of the published", geometricMean, boundToBest, func(share float64) bool { return share >= 0.9 }),
		}},
		{"colbourn-30s", []batch{{job: job{search: 30 * time.Second}}}, []claim{
			overall("mean rows within 2% of the tables", geometricMean, toBest, atMost(1.02)),
		}},
	}
}

func atLeast(runs int) func(good, all int) bool {
	return func(good, _ int) bool { return good >= runs }
}

// peerTargets come in order of how long they take, given the runs of those before.
func peerTargets() []target {
	applied, classic, features := []string{"real", "synthetic"}, []string{"classic"}, []string{"features"}
	everywhere := func(effort string) []batch {
		return []batch{
			on(job{strength: 2, effort: effort}, slices.Concat(applied, classic, features)),
			on(job{strength: 3, effort: effort}, slices.Concat(applied, classic)),
		}
	}
	rows, seconds, toBest, toPICT, timeRatio := figure(rowsOf), figure(secondsOf), figure(rowsToBest), figure(rowsToPICT), figure(timeToPICT)
	size := func(name string, strength int, most float64) claim {
		return each(fmt.Sprintf("%s at strength %d in at most %g rows", name, strength, most), rows.where(named(strength, name)), atMost(most))
	}
	fiveToTheTen := []string{"classic/5x10.pict"}
	return []target{
		{"pairs", []batch{on(job{strength: 2}, applied)}, []claim{
			onShare("the best published size on 90%", 90, toBest, atMost(1)),
			each("each under 1 s", seconds, below(1)),
			overall("the median under 0.1 s", median, seconds, below(0.1)),
		}},
		{"next", []batch{on(job{strength: 2, next: true}, []string{"real"})}, []claim{
			onShare("more triples than PICT's rows hold, on 90%", 90, nextToPICT, above(1)),
		}},
		{"high", []batch{on(job{strength: 4}, fiveToTheTen), on(job{strength: 5}, fiveToTheTen), on(job{strength: 6}, fiveToTheTen)}, []claim{
			size("5x10", 4, 1245), size("5x10", 5, 6245), size("5x10", 6, 31245),
			each("each under 5 s", seconds, below(5)),
		}},
		{"classic", []batch{on(job{strength: 2}, classic), on(job{strength: 3}, classic)}, []claim{
			overall("mean rows within 6% of the best published, strength 2", geometricMean, toBest.where(atStrength(2)), atMost(1.06)),
			overall("mean rows within 6% of the best published, strength 3", geometricMean, toBest.where(atStrength(3)), atMost(1.06)),
			each("the best published on six shapes, strength 2", toBest.where(named(2, "3x4", "4x4", "5x6", "7x8", "3x13", "2x100")), atMost(1)),
			each("the best published on four shapes, strength 3", toBest.where(named(3, "3x4", "4x4", "5x6", "7x8")), atMost(1)),
			size("10x20", 2, 165), size("4x4-3x3-2x3", 2, 17), size("4x4-3x3-2x3", 3, 66),
		}},
		{"features", []batch{on(job{strength: 2, effort: "quick"}, features), on(job{strength: 2, search: 10 * time.Second}, features)}, []claim{
			each("a first suite within 1 s", seconds.where(func(r result) bool { return r.search == 0 }), atMost(1)),
			each("the best published size in 10 s", toBest.where(func(r result) bool { return r.search > 0 }), atMost(1)),
			each("under 1,024 MB", megabytesOf, below(1024)),
		}},
		{"triples", []batch{on(job{strength: 3}, applied)}, []claim{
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
		{"2s", []batch{on(job{strength: 3, search: 2 * time.Second}, applied)}, []claim{
			onShare("no more rows than FastCA in 10 s, on 95%", 95, rowsToFastCA, atMost(1)),
		}},
		{"30s", []batch{on(job{strength: 3, search: 30 * time.Second}, applied), on(job{strength: 2, search: 30 * time.Second}, applied)}, []claim{
			onShare("the best published size on 80% at strength 3", 80, toBest.where(atStrength(3)), atMost(1)),
			counted("below the best published size on three models", toBest, below(1), atLeast(3)),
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
