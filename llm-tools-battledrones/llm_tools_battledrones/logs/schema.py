"""What a battle's log database holds beside llm's own tables. Append migrations; never edit one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("battledrones")


def _create(db: Database, statements: str) -> None:
    # One at a time, because `executescript` would commit the migration's transaction.
    for statement in statements.split(";"):
        db.execute(statement)


@migrations()
def m001_battles(db: Database) -> None:
    _create(
        db,
        """
        create table battle_turns (
            turn_id text primary key references turns(id), battle text, round integer, side text,
            input integer, cached integer, output integer, cost real
        );
        create table battles (
            battle text primary key, blue text, red text, winner text, reason text, length text,
            map text, seed text, mutators text, round_seconds integer
        );
        create table battle_rounds (
            battle text, round integer, side text, time text, player text, notes text, radio text,
            faults text, output text, primary key (battle, round, side)
        );
        create table battle_orders (
            battle text, round integer, side text, number integer, written text, ok integer, class text,
            message text, primary key (battle, round, side, number)
        )
        """,
    )


@migrations()
def m002_views(db: Database) -> None:
    # What a model was told in each message, and the round if that holds an observation, as text or JSON.
    db.create_view(
        "battle_prompts",
        """
        select message_hash, position, text, case
            when char(10) || text glob '*' || char(10) || 'ROUND [0-9]*/[0-9]*'
            then cast(substr(text, instr(char(10) || text, char(10) || 'ROUND ') + 6, 6) as integer)
            when char(10) || text glob '*' || char(10) || '{"round":*'
            then cast(substr(text, instr(char(10) || text, char(10) || '{"round":') + 9, 7) as integer)
        end as round
        from (
            select message_hash, position, coalesce(text, json_extract(payload, '$.output')) as text
            from parts join messages on hash = message_hash
            where type in ('text', 'tool_result') and role in ('user', 'tool')
        )
        """,
    )
    # A turn of `llm chat` has no row in battle_turns. Its round is that of the last observation before
    # it, and its side starts the token in the URL that its toolbox was given.
    db.create_view(
        "thinking",
        """
        with placed as (
            select turns.*, tied.battle, tied.round, tied.input, tied.cached, tied.output, tied.cost,
                coalesce(tied.side, (
                    select case when arguments like '%/seat/blue-%' then 'blue' else 'red' end
                    from turn_tools join tool_instances on tool_instances.id = instance_id
                    where turn_id = turns.id
                        and (arguments like '%/seat/blue-%' or arguments like '%/seat/red-%')
                )) as side,
                (
                    with recursive back(hash) as (
                        select turns.parent_message_hash
                        union all
                        select parent_hash from messages join back using (hash) where not exists (
                            select 1 from battle_prompts where message_hash = back.hash and round is not null
                        )
                    )
                    select hash from back where exists (
                        select 1 from battle_prompts where message_hash = back.hash and round is not null
                    )
                ) as observed
            from turns left join battle_turns tied on tied.turn_id = turns.id
        )
        select
            coalesce(battle, (select battle from battles)) as battle,
            coalesce(
                round, (select max(round) from battle_prompts where message_hash = observed), 0
            ) as round,
            side,
            model,
            (
                select text from battle_prompts where message_hash = observed and round is not null
                order by position desc
            ) as observation,
            (
                select group_concat(text, char(10)) from battle_prompts
                where message_hash = parent_message_hash and round is null
            ) as told,
            (
                select group_concat(text, char(10)) from parts
                where message_hash = tip_message_hash and type = 'reasoning' and text != ''
                    and tip_message_hash != parent_message_hash
            ) as reasoning,
            (
                select nullif(trim(group_concat(text, ''), ' ' || char(10)), '') from parts
                where message_hash = tip_message_hash and type = 'text'
                    and tip_message_hash != parent_message_hash
            ) as text,
            (
                select group_concat(replace(tool_name, 'BattleDrones_', '') || coalesce((
                    select group_concat(char(10) || '  ' || given.key || ':' || case given.type
                        when 'array' then (
                            select group_concat(char(10) || '    ' || value, '') from json_each(given.value)
                        )
                        else ' ' || given.value
                    end, '')
                    from json_each(payload, '$.arguments') given
                ), ''), char(10))
                from parts where message_hash = tip_message_hash and type = 'tool_call'
            ) as tool_calls,
            coalesce(input, input_tokens) as input_tokens,
            cached as cached_tokens,
            coalesce(output, output_tokens) as output_tokens,
            cost,
            duration_ms / 1000.0 as seconds,
            id as turn_id
        from placed where side is not null
        order by 1, 2, side, turn_id
        """,
    )
    db.create_view(
        "refusals",
        """
        select battle, round, time, side, player, class, written, message
        from battle_orders join battle_rounds using (battle, round, side)
        where not ok order by battle, round, side, number
        """,
    )
    # One response of unknown price makes the sum unknown, rather than too small.
    db.create_view(
        "spend",
        """
        select battle, side, model, count(distinct round) as rounds, count(*) as responses,
            sum(input_tokens) as input_tokens, sum(cached_tokens) as cached_tokens,
            sum(output_tokens) as output_tokens,
            case when count(cost) = count(*) then round(sum(cost), 6) end as cost,
            round(sum(seconds), 1) as seconds
        from thinking group by battle, side, model
        """,
    )


@migrations()
def m003_money(db: Database) -> None:
    # A lesson is the response in which a model rewrote its playbook before the battle, as round 0.
    _create(
        db,
        """
        alter table battle_turns add column lesson integer not null default 0;
        create table battle_possibly_spent (
            battle text, number integer, round integer, side text, input integer, output integer, cost real,
            primary key (battle, number)
        )
        """,
    )


@migrations()
def m004_readable_views(db: Database) -> None:
    # Datasette filters by text, which SQLite compares as a number only with a column that has a type.
    # A response is lost if its round was begun again, in another thread, after a pause or a kill.
    responses = db["thinking"].schema.split(" AS ", 1)[1]
    db.create_view("battle_responses", responses)
    db.execute("create index battle_turns_by_round on battle_turns (battle, round, side)")
    db.create_view(
        "thinking",
        """
        select said.battle, cast(said.round as integer) as round, said.side, said.model, observation, told,
            reasoning, text, tool_calls, cast(said.input_tokens as integer) as input_tokens, cached_tokens,
            cast(said.output_tokens as integer) as output_tokens, said.cost, cast(seconds as real) as seconds,
            said.turn_id,
            (select case said.side when 'blue' then blue else red end from battles) as player,
            cast(not coalesce(tied.lesson, 1) and exists (
                select 1 from battle_turns later join turns again on again.id = later.turn_id
                where (later.battle, later.round, later.side) = (tied.battle, tied.round, tied.side)
                    and later.rowid > tied.rowid and again.thread_id != turns.thread_id
            ) as integer) as lost,
            cast(coalesce(tied.lesson, 0) as integer) as lesson
        from battle_responses said
            join turns on turns.id = said.turn_id left join battle_turns tied on tied.turn_id = said.turn_id
        order by 1, 2, 3, said.turn_id
        """,
        replace=True,
    )
    db.create_view(
        "spend",
        """
        select battle, side, model,
            cast(count(distinct round) as integer) as rounds, cast(count(*) as integer) as responses,
            cast(sum(input_tokens) as integer) as input_tokens,
            cast(sum(cached_tokens) as integer) as cached_tokens,
            cast(sum(output_tokens) as integer) as output_tokens,
            cast(case when count(cost) = count(*) then round(sum(cost), 6) end as real) as cost,
            cast(round(sum(seconds), 1) as real) as seconds,
            player,
            cast((
                select case when count(cost) = count(*) then round(total(cost), 6) end
                from battle_possibly_spent doubt
                where (doubt.battle, doubt.side) = (thinking.battle, thinking.side)
            ) as real) as possibly_spent
        from thinking group by battle, side, model
        """,
        replace=True,
    )
    # Datasette cuts a cell at 2,048 characters, and a view has no page for a row that would show the rest.
    db.create_view(
        "reasoning",
        """
        with recursive pieces as (
            select battle, round, side, model, lost, turn_id, 1 as part, reasoning as rest
            from thinking where reasoning is not null
            union all
            select battle, round, side, model, lost, turn_id, part + 1, substr(rest, 2001)
            from pieces where length(rest) > 2000
        )
        select battle, cast(round as integer) as round, side, model, cast(part as integer) as part,
            substr(rest, 1, 2000) as reasoning, cast(lost as integer) as lost, turn_id
        from pieces order by 1, 2, 3, turn_id, part
        """,
    )
