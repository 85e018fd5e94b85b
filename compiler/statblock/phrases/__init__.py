"""Finds attacks, damage, saves, dice, distances and routines in prose.

Text goes in, in any case and with any kind of minus sign. Small values come out, each with the
`start` and `end` of its words. Whoever has an `Entry` uses `entries.EntryView`, which reads the
fields first and searches only the words that the designer wrote.

    entries         EntryView(entry).attack, .hit_damage, .saves, .damage, .damage_of, .dcs,
                    .trigger, .worded; makes_attack_roll
    attacks         find_attacks, opens_with_attack, find_attack_line, find_hit_bonuses
    damage          find_damage, damage_at, find_healing, damage_follows
    saves           find_dcs, cause_of, find_save_line, says_half
    dice            find_dice, find_rolls, read_roll, average, ascii_signs
    distances       find_distances, find_area
    routines        is_multiattack, find_routines
    vocabulary      vocabulary_of
    loose_routines  read_routines
    calls           read_calls, moves_named, mentions_attack, mentions, states_count,
                    attacks_missing
    shorthand       read_shorthand, split_notes
    unread          seems_an_attack, unread_in, is_unusual_attack
    clauses         is_subject, verbs_of
    matching        replace_phrases

Finders are tolerant. A phrase in the books' own form is marked `standard`, and a strict reader
keeps only those. A pattern that merely hints at numbers is built from the pieces `dice.DIE`,
`saves.DC` and `attacks.KIND`.
"""
