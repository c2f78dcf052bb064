import { ChevronLeft, ChevronRight, Download } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { Review, Status } from '@/lib/core/answers';
import { addDays, bucketAt } from '@/lib/core/calendar';
import { NONE, queryParams } from '@/lib/core/query';
import { sharedReader } from '@/lib/core/reader';
import { parseReviewQuery } from '@/lib/core/review/query';
import { FilterMenu } from '../_components/filters/filter-menu';
import { filterPills, Pills } from '../_components/filters/pills';
import { UnpricedNotice } from '../_components/report/caveats';
import { type RouteProps, withView } from '../_components/report/guard';
import { Heading } from '../_components/report/heading';
import { Welcome } from '../_components/report/welcome';
import { Button, ButtonLink } from '../_components/ui/button';
import { Message } from '../_components/ui/message';
import { Popover } from '../_components/ui/popover';
import { formatPeriod } from '../_lib/dates';
import { linkHere, linkWithin } from '../_lib/links';
import type { View } from '../_lib/view';
import { DocumentView } from './document-view';
import { PrintButton } from './print-button';
import styles from './review.module.css';
import { ReviewTabs } from './tabs';

export const metadata: Metadata = { title: 'Review' };

const HEADING = { title: 'Review', question: 'What did the week cost, and what should change?' };
const DOWNLOADS = [
  ['markdown', 'md', 'Markdown'],
  ['html', 'html', 'HTML'],
  ['json', 'json', 'JSON'],
  ['csv', 'csv', 'CSV of every mover'],
] as const;

function WeekStep({ view, review, by }: { view: View; review: Review; by: -1 | 1 }): ReactNode {
  const props = {
    'aria-label': by < 0 ? 'Previous week' : 'Next week',
    children: by < 0 ? <ChevronLeft /> : <ChevronRight />,
  };
  const atEnd = by < 0 ? review.from <= (view.history?.from ?? '') : !review.complete;
  if (atEnd) return <Button disabled {...props} />;
  const week = bucketAt(Date.parse(addDays(review.from, 7 * by)), 'week', 'UTC').label;
  return <ButtonLink href={linkHere(view, { week })} {...props} />;
}

function Downloads({ review: { week, tz, filters } }: { review: Review }): ReactNode {
  const route = { path: '/api/v1/review', params: queryParams({ tz, filters }) };
  const face = (
    <>
      <Download />
      <span data-optional>Export</span>
    </>
  );
  return (
    <Popover label="Export" face={face}>
      <div className={styles.downloads}>
        {DOWNLOADS.map(([format, extension, label]) => (
          <ButtonLink
            key={format}
            look="quiet"
            href={linkWithin(route, { week, format })}
            download={`harnessmeter-review-${week}.${extension}`}
          >
            {label}
          </ButtonLink>
        ))}
      </div>
    </Popover>
  );
}

async function renderReview(view: View, status: Status): Promise<ReactNode> {
  if (!view.history) {
    return (
      <>
        <Heading {...HEADING} />
        <ReviewTabs place={view} />
        <Welcome status={status} />
      </>
    );
  }
  const review = await sharedReader().review(parseReviewQuery(view.params));
  const actions = (
    <>
      <FilterMenu search={queryParams(review).toString()} none={NONE} />
      <WeekStep view={view} review={review} by={-1} />
      <strong className={styles.week}>{review.week}</strong>
      <WeekStep view={view} review={review} by={1} />
      <PrintButton />
      <Downloads review={review} />
    </>
  );
  return (
    <>
      <Heading {...HEADING} scope={review.document.subtitle} actions={actions}>
        <Pills place={view} pills={filterPills(view).filter(({ removal }) => !('week' in removal))} />
      </Heading>
      <ReviewTabs place={view} />
      <UnpricedNotice place={view} totals={review.totals} />
      {review.totals.requests + review.previous.totals.requests > 0 ? (
        <DocumentView document={review.document} />
      ) : (
        <Message
          title="Nothing in this week"
          actions={<ButtonLink href={view.path}>Show the latest review</ButtonLink>}
        >
          The stored history covers {formatPeriod(view.history)}.
        </Message>
      )}
    </>
  );
}

export default function ReviewPage(props: RouteProps): Promise<ReactNode> {
  return withView('/review', props, renderReview);
}
