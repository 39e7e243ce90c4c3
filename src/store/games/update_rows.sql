-- Stores whole rows. A change to a game that has ended is noted for its players' streams.
with changed as ({rows}),
{update},
late as (
    insert into late_changes
    select clock_timestamp(), id, version from locked where ended_at is not null
)
select id, (select count from sign_outs) from written
