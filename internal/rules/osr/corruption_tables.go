package osr

// suggestions returns the table of a severity, or that of boons. In a row, {spell}
// stands for the spell that failed. Records keep row numbers, so add rows only at the end.
func suggestions(table string) []string {
	switch severity(table) {
	case minor:
		return minorCorruptions
	case serious:
		return seriousCorruptions
	case severe:
		return severeCorruptions
	case dire:
		return direCorruptions
	}
	return boons
}

// A minor corruption is a mark or a quirk.
var minorCorruptions = []string{
	"Your shadow runs half a second late, and hurries to catch up when anyone looks.",
	"The first words of {spell} stand out on your forearm in raised white letters, and itch before rain.",
	"Candle flames lean away from you, however you hold them.",
	"Your breath smokes as if in deep winter, even at a fireside in June.",
	"You mutter {spell} in your sleep, always stopping one syllable short.",
	"One of your eyes turns the colour of old brass, and does not close when you sleep.",
	"Milk sours within a minute of your touching the jug. Innkeepers notice.",
	"Moths adore you. There are never fewer than three.",
	"Your hair drifts slowly about your head, as though you were under water.",
	"Whenever you cast {spell}, your teeth ring like a wet finger on a wine glass.",
	"Your footprints point the wrong way, towards wherever you have been.",
	"Everything you eat tastes faintly of ink, and your tongue is stained to match.",
	"Your reflection looks tired of you, and sometimes leaves first.",
	"The page that holds {spell} is always warm, and you cannot sleep unless you touch it.",
}

// A serious corruption costs ability points, a spell or control.
var seriousCorruptions = []string{
	"Your fingers grow a fourth joint each, and never quite agree on it. Lose 2 points of Dexterity.",
	"A second, smaller voice repeats the end of all you say, with contempt. Lose 2 points of Charisma.",
	"{spell} has burrowed in and will not be left out. Every list that you prepare must include it.",
	"Your blood runs thin and grey, like water from a paint jar. Lose 2 points of Constitution.",
	"Something grazes on your memory at dawn. After preparing, roll 1d6: on a 1, a random copy is gone.",
	"When a blow takes half your remaining hit points, save or {spell} bursts out of you, at a target of the Game Master's choosing.",
	"Your left hand has opinions. In the first round of a fight, on a 1 in 6, it throws away whatever it holds.",
	"Your bones have gone hollow, and whistle in a high wind. Lose 2 points of Strength.",
	"You can cast {spell} only at the top of your voice. Everything within 120 feet hears it.",
	"Written words crawl away from your gaze. Reading takes you three times as long, and a scroll fails on a 1 in 6.",
	"Horses, mules and dogs know what you did. None will carry you or sleep in your camp.",
	"You hear {spell} being recited, slowly, in the next room. There is always a next room. Lose 2 points of Wisdom.",
	"Asked the same question three times, you must save or answer it truthfully.",
	"Each time you cast {spell}, it takes its fare in warmth: you act last in the next round, shivering.",
}

// A severe corruption changes how the character lives.
var severeCorruptions = []string{
	"Your casting arm turns to smoky glass from the elbow down. It still moves, but lifts nothing heavier than a wand, and it can break.",
	"A mouth opens under your ribs. It eats a day's rations every day and, if kept waiting, tells your secrets aloud.",
	"{spell} now casts you. Each time it takes effect, save or the Game Master has your next round.",
	"Sunlight goes through you like boiling water. Take 1 damage for each turn that you spend in it uncovered.",
	"You age twenty years in one breath. Lose 2 points each of Strength and Constitution.",
	"Your eyes cloud to pearl. You see magic at sixty feet, and everything else at ten.",
	"Healing magic slides off you like rain off wax, and restores only half as much.",
	"Your shadow tears loose and leaves, taking {spell} with it as its only spell. People begin to blame you for things.",
	"Iron remembers you as an enemy. It blisters your bare skin, and iron weapons do you 2 more damage.",
	"The restless dead take you for one of their own who got away. They attack you first, and follow your trail for miles.",
	"The sigils of {spell} burn across your face, bright as a candle. You cannot hide in the dark; lose 3 points of Charisma.",
	"One room of your mind is bricked up, with something moving inside. Lose a slot of your highest spell level.",
	"On moonless nights you rise and dig, and wake with no good of your rest. The holes are all the same shape.",
	"{spell} eats the page beside it. Lose a random spell from your book now, and another whenever {spell} fails again.",
}

// A dire corruption is a doom, and the start of a story.
var direCorruptions = []string{
	"Your heart stops, and you carry on without it. No spell heals you now, and a cleric can turn you.",
	"{spell} wakes up, and wants a body. At each full moon, save or it wears yours until dawn.",
	"You are turning to salt from the feet up, a hand's breadth with every failed push. Rain does you 1d6 damage a turn.",
	"Something vast looked through the hole that you made, and has started walking. It arrives in a year and a day.",
	"Your name is burnt out of the world. Each dawn, all but your companions forget that they ever met you.",
	"Your skin is now vellum, written all over with {spell}. Fire does you double damage, and other wizards want to read you.",
	"Crops blacken and wells turn bitter within a mile of anywhere that you sleep twice.",
	"There are two of you now. The other has all your spells, none of your scruples, and a day's head start.",
	"Half of you stayed on the other side. Halve your maximum hit points; in strong light, people can see the wall behind you.",
	"Each casting of {spell} takes a year of life from someone who loves you. You always know who.",
	"Your head opens like a flower, with a cold star where the thoughts were. Charisma falls to 3, and hirelings check morale daily.",
	"You are a door. Whenever you fall to 0 hit points, something with as many hit dice as you have levels steps through.",
	"Your soul has moved into your spellbook. Beyond thirty feet from it you lie as if dead, and what harms it harms you.",
	"{spell} never finished going off. It hangs over you like a held breath, and falls tenfold on the place where you die.",
}

var boons = []string{
	"{spell} comes out as something grander: the Game Master picks a spell up to two levels higher, which takes effect now.",
	"The backlash burns {spell} into you for good. You can prepare it without your book.",
	"Enchanted things hum to you. Touch an object for a round, and you know whether it is magical.",
	"A scrap of the spell survives as a thumb-sized creature of blue flame. It is loyal, and a little stupid.",
	"You saw {spell} from the inside. From now on it reaches twice as far.",
	"The recoil goes outward too. Every foe within ten feet takes the same damage as you did.",
	"Your scars shine silver when you wish, as bright as a candle.",
	"You know the taste of {spell} now. Save at +4 against it, whoever casts it.",
	"For one instant you read over the shoulder of the world. Ask the Game Master one question, and get a true answer.",
	"You come back speaking a language that has been dead a thousand years, with a courtly accent.",
	"A new page has appeared in your book, in your own handwriting: a random spell of the same level as {spell}.",
	"The ground has lost some of its claim on you. You take no damage from the first twenty feet of a fall.",
	"The fire cleared out some old lumber. Gain 1 point of Intelligence, and lose one unhappy memory.",
	"{spell} owes you one. Once, at a moment of your choosing, it casts itself for you, with no copy and no roll.",
}
